#pragma once

#include <vector>

#include "core/render/mosaic.h"
#include "core/schema/archive.h"

namespace orrery {

/// Draws mosaics from square chunks that the player keeps as canvases. This side decides what each canvas
/// holds.
///
/// A chunk has its pictures' resolution, or that halved as often as a distant view allows. So zooming
/// seldom repaints it, and a filter never reaches from one tile to its neighbour in the tileset.
///
/// Mosaics that follow each other and have the same transform, as a map's layers mostly do, form a stack and
/// share chunks.
class Chunks {
 public:
  static constexpr int side = 256;
  /// The memory budget: about 100 MB of canvases.
  static constexpr size_t maxCount = 384;

  /// `time` is in seconds, for animation.
  void beginFrame(double time);
  /// Call when the player's canvases are lost or stale.
  void forget();
  void carry(Archive& archive);
  /// Changes with each `forget`, and differs between players.
  [[nodiscard]] uint32_t generation() const { return generation_; }
  /// Queues a mosaic for the next `flush`, which must come before anything else is drawn.
  void add(const Brush& brush, const Mosaic& mosaic, const Matrix& toScreen);
  [[nodiscard]] bool hasStack() const { return !stack_.empty(); }
  void flush() {
    if (hasStack()) drawStack();
  }

 private:
  /// The style that a mosaic takes from its `Brush`.
  struct Style {
    double opacity = 1;
    Blend blend = Blend::normal;
    Batching batch = Batching::automatic;
    friend bool operator==(const Style&, const Style&) = default;
  };
  struct Key {
    /// A hash of the ids of its mosaics.
    uint64_t stack = 0;
    /// Pixels around the chunk that repeat its neighbours', for a filter to read.
    int gutter = 0;
    /// The square of the mosaic that it shows.
    double x = 0, y = 0, span = 0;
    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Chunk {
    Key key{};
    uint64_t revision = 0;
    /// The time at which an animation next changes it.
    double expiry = 0;
    /// A hash of the commands that painted it.
    uint64_t digest = 0;
    /// The corner of the last view that showed it, and the number of that frame.
    Vec2 seenFrom{};
    uint32_t lastShown = 0;
    uint32_t lastUse = 0;
    bool painted = false;
    bool empty = false;
  };

  void drawStack();
  /// `view` and `bounds` are in the stack's space.
  void show(const Brush& brush, const Rect& view, const Rect& bounds, uint64_t stack, uint64_t revision);
  [[nodiscard]] uint32_t slotOf(const Chunk& chunk) const {
    return static_cast<uint32_t>(&chunk - chunks_.data());
  }
  Chunk& chunkFor(const Key& key);
  void refresh(Chunk& chunk, const Brush& brush, uint64_t revision);

  std::vector<Chunk> chunks_;
  uint32_t frame_ = 0;
  uint32_t generation_ = 1;
  double time_ = 0;
  bool paintedThisFrame_ = false;

  std::vector<Mosaic> stack_;
  /// Set while there is a stack.
  CommandBuffer* buffer_ = nullptr;
  const Target* target_ = nullptr;
  Style style_;
  Matrix toScreen_;
};

}  // namespace orrery
