#pragma once

#include <bitset>
#include <cstring>
#include <span>
#include <vector>

#include "core/render/commands.h"
#include "core/render/looks.h"
#include "core/render/target.h"
#include "core/render/upright_sprite.h"
#include "core/scene/layer.h"

namespace orrery {

/// Writes commands, gathering consecutive quads into runs. Its memory is kept from frame to frame.
class CommandBuffer {
 public:
  void begin(const commands::SectionHeader& header);
  /// Valid until the next `begin`.
  std::span<const uint32_t> finish();

  /// Adds a `Quad`, given as (a, b, c, d), (x, y, x, y) and its `Swatch`. It is dropped if it is wholly
  /// transparent, or lies outside the target's clip.
  void addQuad(simd::F32 sides, simd::F32 corner, simd::U32 swatch, const Target& target, Blend blend,
               Batching batch);

  /// A quicker `addQuad`, for a swatch at its own size with its corner on a whole pixel.
  void addCopy(Vec2 corner, const Swatch& swatch, const Target& target, Blend blend, Batching batch);

  /// Returns where the command starts.
  template <class Command>
  size_t add(const Command& command) {
    closeRun();
    return append(&command, sizeof command);
  }
  /// Whole commands, as `since` gives them.
  void addAll(std::span<const uint32_t> commands) {
    closeRun();
    append(commands.data(), commands.size_bytes());
  }
  /// Appends to the `commands::Placed` at `start`, padding to a whole word.
  void extend(size_t start, const void* bytes, size_t count);
  /// Ends the list of commands that the one at `start` holds, and has its length include them.
  void endNested(size_t start) {
    add(commands::Op::end);
    extend(start, nullptr, 0);
  }

  /// The commands written since `start`.
  [[nodiscard]] std::span<const uint32_t> since(size_t start);
  void takeBack(size_t start);

  Looks looks;

 private:
  static constexpr uint32_t noRun = UINT32_MAX;

  uint32_t* reserve(size_t words) {
    if (size_ + words > words_.size()) grow(words);
    size_ += words;
    return words_.data() + size_ - words;
  }
  void grow(size_t words);
  /// Gives the place for one more quad of the run that suits it. `edges` are as `runEdges_`.
  uint32_t* extendRun(simd::F32 edges, float area, uint32_t color, commands::Sampling sampling,
                      const Target& target, Blend blend, Batching batch);
  void noteTint(uint32_t tint);
  size_t append(const void* bytes, size_t count);
  void openRun(const Target& target, Blend blend, Batching batch, uint32_t kind);
  void closeRun();

  std::vector<uint32_t> words_;
  size_t size_ = 0;

  /// What the open run's quads have in common.
  uint32_t runKind_ = noRun;
  size_t runStart_ = 0;
  commands::Run run_;
  PixelBox runClip_;
  /// The run's bounds: left, top, -right and -bottom, so that one SIMD minimum widens all four.
  simd::F32 runEdges_{};
  std::bitset<2048> tintsSeen_;
};

[[gnu::always_inline]] inline uint32_t* CommandBuffer::extendRun(simd::F32 edges, float area, uint32_t color,
                                                                 commands::Sampling sampling,
                                                                 const Target& target, Blend blend,
                                                                 Batching batch) {
  if (blend != Blend::normal && blend != Blend::add) batch = Batching::never;
  // A large quad, such as a sky, is best drawn in a run apart from many small sprites.
  const float clipArea = static_cast<float>(target.clip.width()) * static_cast<float>(target.clip.height());
  const bool large = batch == Batching::automatic && area * 4 > clipArea;
  const uint32_t kind =
      static_cast<uint32_t>(blend) << 8 | static_cast<uint32_t>(batch) << 1 | (large ? 1 : 0);
  if (kind != runKind_) openRun(target, blend, batch, kind);

  runEdges_ = simd::min(runEdges_, edges);
  if (sampling == commands::Sampling::copy && color == 0xffffffff && blend == Blend::normal)
    sampling = commands::Sampling::stamp;
  run_.quads[static_cast<size_t>(sampling)]++;
  run_.pixels[static_cast<size_t>(sampling)] += std::min(area, clipArea);
  if (const uint32_t tint = color & 0xffffff; tint != 0xffffff) noteTint(tint);
  return reserve(sizeof(Quad) / 4);
}

[[gnu::always_inline]] inline void CommandBuffer::addCopy(Vec2 corner, const Swatch& swatch,
                                                          const Target& target, Blend blend, Batching batch) {
  const auto x = static_cast<float>(corner.x);
  const auto y = static_cast<float>(corner.y);
  const float width = swatch.width;
  const float height = swatch.height;
  const PixelBox& clip = target.clip;
  const bool shows = x < static_cast<float>(clip.right) && x + width > static_cast<float>(clip.left) &&
                     y < static_cast<float>(clip.bottom) && y + height > static_cast<float>(clip.top);
  if (!shows || swatch.color >> 24 == 0) return;
  uint32_t* const words = extendRun(simd::F32{x, y, -x - width, -y - height}, width * height, swatch.color,
                                    commands::Sampling::copy, target, blend, batch);
  const std::array placement{width, 0.0F, 0.0F, height, x, y};
  std::memcpy(words, &placement, sizeof placement);
  std::memcpy(words + Quad::sourceWord, &swatch, sizeof swatch);
}

[[gnu::always_inline]] inline void CommandBuffer::addQuad(simd::F32 sides, simd::F32 corner, simd::U32 swatch,
                                                          const Target& target, Blend blend, Batching batch) {
  using namespace simd;
  using commands::Sampling;
  const F32 low = min(sides, F32{});
  const F32 high = min(-sides, F32{});
  const F32 edges = __builtin_shufflevector(low, high, 0, 1, 4, 5) +
                    __builtin_shufflevector(low, high, 2, 3, 6, 7) + corner * F32{1, 1, -1, -1};
  const F32 clip = toFloat(as<I32>(target.clip));
  const F32 limits = __builtin_shufflevector(clip, -clip, 2, 3, 4, 5);
  const float area = std::abs(sides[0] * sides[3] - sides[1] * sides[2]);
  const uint32_t color = swatch[3];
  // The comparisons are written so that a NaN is rejected.
  if (any(~as<U32>(edges < limits)) || !(area > 0 && area < INFINITY) || color >> 24 == 0) return;

  const F32 ownSize =
      toFloat(as<I32>(__builtin_shufflevector(as<U16>(swatch), U16{}, 2, 8, 8, 8, 8, 8, 3, 8)));
  Sampling sampling = Sampling::copy;
  if (any(as<U32>((-(low + high) != ownSize) | (corner != floor(corner))))) {
    sampling = target.smooth ? Sampling::filter : Sampling::stretch;
    if (sides[1] != 0 || sides[2] != 0) sampling = Sampling::turn;
  }
  uint32_t* const words = extendRun(edges, area, color, sampling, target, blend, batch);
  store(words, as<U32>(sides));
  store(words + Quad::cornerWord, as<U32>(corner));
  store(words + Quad::sourceWord, swatch);
}

}  // namespace orrery
