#include "modules/lighting/glow.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/base/dot.h"
#include "core/scene/blend.h"

namespace orrery::lighting {
namespace {

using commands::Op;

template <class Command>
Command commandAt(std::span<const uint32_t> words) {
  Command command;
  std::memcpy(static_cast<void*>(&command), words.data(), sizeof command);
  return command;
}

/// A chunk's painting counts as one command.
size_t lengthOf(std::span<const uint32_t> words) {
  const auto op = static_cast<Op>(words[0]);
  if (op == Op::quads)
    return (sizeof(commands::Run) + commandAt<commands::Run>(words).count * sizeof(Quad)) / 4;
  if (op != Op::beginChunk) return words[1];
  size_t length = sizeof(commands::BeginChunk) / 4;
  while (static_cast<Op>(words[length]) != Op::endChunk) length += lengthOf(words.subspan(length));
  return length + 1;
}

/// The word that holds the command's blend mode, or 0 if it does not paint the section.
size_t blendWordOf(Op op) {
  if (op == Op::quads) return offsetof(commands::Run, blend) / 4;
  if (op == Op::dots) return offsetof(commands::Dots, blend) / 4;
  return op == Op::shape || op == Op::text || op == Op::hook || op == Op::mask
             ? offsetof(commands::Placed, blend) / 4
             : 0;
}

/// Multiplies the opacity of all that a command paints.
void fade(std::span<uint32_t> command, double share) {
  const auto fadeEach = [&](size_t firstByte, size_t bytesEach) {
    for (size_t at = firstByte / 4; at < command.size(); at += bytesEach / 4)
      command[at] = (command[at] & 0xffffff) | static_cast<uint32_t>(std::lround((command[at] >> 24) * share))
                                                   << 24;
  };
  const auto op = static_cast<Op>(command[0]);
  if (op == Op::quads) return fadeEach(sizeof(commands::Run) + offsetof(Quad, color), sizeof(Quad));
  if (op == Op::dots) return fadeEach(sizeof(commands::Dots) + offsetof(Dot, color), sizeof(Dot));
  uint32_t& opacity = command[offsetof(commands::Placed, opacity) / 4];
  opacity = std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<float>(opacity) * share));
}

void copyTo(std::vector<uint32_t>& out, std::span<const uint32_t> command, double share, bool erases) {
  if (share == 0) return;
  out.insert(out.end(), command.begin(), command.end());
  const auto copy = std::span(out).last(command.size());
  if (share != 1) fade(copy, share);
  if (erases) copy[blendWordOf(static_cast<Op>(copy[0]))] = commands::erase;
}

}  // namespace

void GlowSplitter::begin(const PixelBox& clip) {
  lit.clear();
  glowing.clear();
  bounds = {};
  clip_ = clip;
}

void GlowSplitter::add(std::span<const uint32_t> commands, double glow) {
  while (!commands.empty()) {
    const size_t length = lengthOf(commands);
    addOne(commands.first(length), glow);
    commands = commands.subspan(length);
  }
}

void GlowSplitter::addOne(std::span<const uint32_t> command, double glow) {
  const auto op = static_cast<Op>(command[0]);
  const size_t blendWord = blendWordOf(op);
  const auto blend = static_cast<Blend>(command[blendWord]);
  // The other blend modes mix with what is under them, which is lit.
  if (blendWord == 0 || blend > Blend::add) return copyTo(lit, command, 1, false);
  const bool covers = blend == Blend::normal;
  const PixelBox box = op == Op::quads  ? commandAt<commands::Run>(command).box
                       : op == Op::dots ? commandAt<commands::Dots>(command).box
                                        : clip_;
  const bool liesOverGlow = box.left < bounds.right && bounds.left < box.right && box.top < bounds.bottom &&
                            bounds.top < box.bottom;
  if (glow < 1) {
    copyTo(lit, command, covers ? 1 : 1 - glow, false);
    if (covers && liesOverGlow) copyTo(glowing, command, 1, true);
  }
  if (glow == 0 || box.empty()) return;
  if (covers) copyTo(lit, command, glow, true);
  copyTo(glowing, command, glow, false);
  bounds = bounds.empty() ? box
                          : PixelBox{std::min(bounds.left, box.left), std::min(bounds.top, box.top),
                                     std::max(bounds.right, box.right), std::max(bounds.bottom, box.bottom)};
}

}  // namespace orrery::lighting
