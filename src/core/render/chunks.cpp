#include "core/render/chunks.h"

#include <utility>

#include "core/base/around.h"
#include "core/base/hasher.h"

namespace orrery {
namespace {

/// A chunk that has been out of view for this many frames gives up its canvas before another is made.
constexpr uint32_t staleFrames = 300;
constexpr double maxInView = 1024;
/// How far ahead of a moving view chunks are painted.
constexpr double framesAhead = 12;

/// Shared by all players.
uint32_t& lastGeneration() {
  static uint32_t last = 1;
  return last;
}

/// The size of a chunk in mosaic pixels, given the device pixels and the image pixels per mosaic pixel.
double spanFor(double scale, double density, const Rect& region) {
  double span = Chunks::side;
  while (span > 1 && span * density > Chunks::side * (1 + 1e-6)) span /= 2;
  while (scale * span <= Chunks::side / 2.0 ||
         (region.width / span + 1) * (region.height / span + 1) > maxInView) {
    span *= 2;
  }
  return span;
}

}  // namespace

void Chunks::beginFrame(double time) {
  frame_++;
  paintedThisFrame_ = false;
  if (time < std::exchange(time_, time)) forget();
}

void Chunks::forget() {
  generation_ = ++lastGeneration();
  for (Chunk& chunk : chunks_) chunk = {.lastUse = frame_ - staleFrames};
}

void Chunks::carry(Archive& archive) { archive(chunks_, frame_, generation_, time_, lastGeneration()); }

void Chunks::add(const Brush& brush, const Mosaic& mosaic, const Matrix& toScreen) {
  if (brush.opacity == 0) return;
  using Numbers = std::array<double, 6>;
  const Style style{brush.opacity, brush.blend, brush.batch};
  // A translucent mosaic is not stacked, or a fade would repaint the others with it in every frame.
  const bool joins = style == style_ && style.opacity == 1 && style.blend == Blend::normal &&
                     std::bit_cast<Numbers>(toScreen) == std::bit_cast<Numbers>(toScreen_);
  if (!joins) flush();
  stack_.push_back(mosaic);
  buffer_ = &brush.buffer;
  target_ = &brush.target;
  style_ = style;
  toScreen_ = toScreen;
}

void Chunks::drawStack() {
  Hasher ids;
  Hasher revision;
  revision.addNumber(style_.opacity);
  // An endless mosaic's bounds are too large for arithmetic, so each is first clipped to the area near the
  // view.
  const Rect view = toScreen_.inverse().bounds(target_->view());
  const Rect surroundings{view.x - view.width, view.y - view.height, 3 * view.width, 3 * view.height};
  Rect bounds;
  for (const Mosaic& mosaic : stack_) {
    ids.addInteger(mosaic.id);
    revision.addInteger(mosaic.revision);
    if (const Rect near = intersection(surroundings, mosaic.bounds); !near.empty())
      bounds = bounds.empty() ? near : around(bounds, near);
  }
  show({*buffer_, *target_, style_.opacity, style_.blend, style_.batch}, view, bounds, ids.digest(),
       revision.digest());
  stack_.clear();
}

void Chunks::show(const Brush& brush, const Rect& view, const Rect& bounds, uint64_t stack,
                  uint64_t revision) {
  const Target& target = brush.target;
  const Matrix& toScreen = toScreen_;
  const Matrix toDevice = target.toDevice(toScreen);
  if (!(std::abs(toDevice.determinant()) > 1e-18)) return;
  const Rect region = intersection(view, bounds);
  // Beyond this a double cannot count pixels.
  const double reach = std::abs(region.x) + std::abs(region.y) + region.width + region.height;
  if (region.empty() || !(reach < 1e15)) return;

  const double scale = std::max(length({toDevice.a, toDevice.b}), length({toDevice.c, toDevice.d}));
  const double span = spanFor(scale, std::ranges::max(stack_, {}, &Mosaic::density).density, region);
  const bool slanted = !toScreen.upright() && !toScreen.quarterTurned();
  const bool oneToOne = std::abs(toDevice.a) * span == side && std::abs(toDevice.d) * span == side;
  const int gutter = slanted || (target.smooth && !oneToOne) ? 2 : 0;
  // Slanted edges are antialiased, and the background would show where two meet, so the chunks overlap.
  // Translucent chunks do not, since the overlap itself would show.
  const int overlap = slanted && brush.opacity > 0.75 && brush.blend == Blend::normal ? 1 : 0;
  const double reachOver = overlap * std::clamp(std::ceil(0.75 * side / (scale * span)), 1.0, 2.0);

  Matrix placed = toScreen;
  const Vec2 origin = slanted ? Vec2{placed.x, placed.y} : target.snap({placed.x, placed.y});
  placed.x = origin.x;
  placed.y = origin.y;
  const Brush blit{brush.buffer, target, 1, brush.blend, Batching::never};
  const Rect source{gutter - reachOver, gutter - reachOver, side + 2 * reachOver, side + 2 * reachOver};
  const double grown = reachOver * span / side;

  const Vec2 viewCorner{view.x, view.y};
  Vec2 motion;
  forEachCell(region, {span, span}, [&](Vec2 corner) {
    const Rect shown = grownBy({corner.x, corner.y, span, span}, grown);
    if (!placed.bounds(shown).overlaps(target.view())) return;
    Chunk& chunk = chunkFor({stack, gutter, corner.x, corner.y, span});
    if (chunk.lastShown == frame_ - 1 && chunk.painted) motion = viewCorner - chunk.seenFrom;
    chunk.lastShown = frame_;
    chunk.seenFrom = viewCorner;
    refresh(chunk, brush, revision);
    if (chunk.empty) return;
    blit.drawImage(commands::firstChunkImage + slotOf(chunk), source, placed * Matrix::of(shown), white,
                   Edges::onPixels);
  });
  if (motion == Vec2{}) return;

  // A whole row of chunks comes into view at once. Painting them early, one a frame, keeps frames even.
  const auto lead = [&](double step) { return std::clamp(step * framesAhead, -span, span); };
  const Rect ahead{view.x + lead(motion.x), view.y + lead(motion.y), view.width, view.height};
  forEachCell(intersection(around(view, ahead), bounds), {span, span}, [&](Vec2 corner) {
    if (paintedThisFrame_) return;
    if (Chunk& chunk = chunkFor({stack, gutter, corner.x, corner.y, span}); !chunk.painted)
      refresh(chunk, brush, revision);
  });
}

Chunks::Chunk& Chunks::chunkFor(const Key& key) {
  auto found = std::ranges::find(chunks_, key, &Chunk::key);
  if (found == chunks_.end()) {
    const auto age = [this](const Chunk& chunk) { return frame_ - chunk.lastUse; };
    found = std::ranges::max_element(chunks_, {}, age);
    if (chunks_.size() < maxCount && (found == chunks_.end() || age(*found) < staleFrames)) {
      found = chunks_.emplace(chunks_.end());
    } else if (age(*found) <= 1) {
      // More chunks are in view than the budget allows. The rest take turns with one canvas, so that most
      // stay cached.
      found = chunks_.end() - 1;
    }
    *found = {.key = key};
  }
  found->lastUse = frame_;
  return *found;
}

/// Listing a chunk's quads is far cheaper than painting them. So any change to the mosaic lists them again,
/// and they are painted only if the list differs.
void Chunks::refresh(Chunk& chunk, const Brush& brush, uint64_t revision) {
  if (chunk.painted && chunk.revision == revision && time_ < chunk.expiry) return;
  chunk.revision = revision;

  const auto [stack, gutter, x, y, span] = chunk.key;
  const int fullSide = side + 2 * gutter;
  const double scale = side / span;
  const Target canvas{.clip = {0, 0, fullSide, fullSide}, .smooth = brush.target.smooth};
  const Matrix toChunk{scale, 0, 0, scale, gutter - x * scale, gutter - y * scale};
  const Rect region{x - gutter / scale, y - gutter / scale, fullSide / scale, fullSide / scale};

  CommandBuffer& buffer = brush.buffer;
  const size_t start =
      buffer.add(commands::BeginChunk{.slot = slotOf(chunk), .side = static_cast<uint32_t>(fullSide)});
  // Opacity applies to each tile, so those that overlap show through each other.
  const Brush painter{buffer, canvas, brush.opacity, Blend::normal, brush.batch};
  chunk.expiry = never;
  for (const Mosaic& mosaic : stack_)
    chunk.expiry = std::min(chunk.expiry, mosaic.paint(painter, region, toChunk, time_));
  const std::span<const uint32_t> words = buffer.since(start);
  Hasher digest;
  for (const uint32_t word : words) digest.addInteger(word);
  chunk.empty = words.size_bytes() == sizeof(commands::BeginChunk);
  if (chunk.empty || (chunk.painted && chunk.digest == digest.digest())) {
    buffer.takeBack(start);
  } else {
    buffer.add(commands::Op::endChunk);
    paintedThisFrame_ = true;
  }
  chunk.digest = digest.digest();
  chunk.painted = true;
}

}  // namespace orrery
