#pragma once

#include <array>
#include <vector>

#include "core/scene/placements.h"

namespace orrery {

/// Keeps pixel art steady. Two things that move together but lie a fraction of a pixel apart would reach the
/// next pixel in different frames, and so tremble against each other.
///
/// Along each axis, the nodes that have moved equally far since the last frame form a convoy. All of them are
/// drawn as if they went in whole pixels, in the frames in which the first one does. That shifts them by
/// about a pixel at most, and does not shift what moves alone or is at rest.
class Convoys {
 public:
  explicit Convoys(const Placements& placements) : placements_(placements) {}

  struct Frame {
    /// Between the poses before the last tick (0) and the current ones (1).
    double alpha = 1;
    /// Whether this frame shows the moment just after the last one's.
    bool continues = false;
    /// Without a tick, standing still does not mean that a convoy has stopped.
    bool hasTicked = false;
    /// Whether every view shows a pixel of the world as a whole number of its own.
    bool hasWholeScales = true;
  };

  /// Then add the cameras and all entities that may have moved, and call `form`.
  void begin(const Frame& frame);
  /// While both go the same way, the target steps when the camera does, even if that lags.
  void addCamera(const Node& camera, const Node* target);
  void add(const Node& node);
  /// For a node that has not been shown before.
  void addNew(const Node& node);
  void form();
  void carry(Archive& archive) { archive(shown_, places_, movers_, convoys_); }

  [[nodiscard]] bool isEmpty() const { return convoys_.empty(); }
  /// What to add to a node's position, in a view that shows a pixel of the world as `scale` of its own.
  [[nodiscard]] Vec2 shiftOf(const Node& node, Vec2 scale) const;

 private:
  static constexpr uint32_t none = UINT32_MAX;
  using PerAxis = std::array<double, 2>;

  /// A coordinate when the convoy formed, and now.
  struct Travel {
    double start = 0, at = 0;
  };
  /// It has travelled the sum of the two, each counted in whole pixels.
  struct Convoy {
    /// Of its first member, or of the camera that follows that.
    Travel lead{};
    /// From that camera to the member.
    Travel lag{};
    double step = 0;
    bool isNew = true;
    bool isFollowed = false;
  };
  struct Mover {
    uint32_t slot = 0;
    PerAxis position{}, step{};
    /// How far rounding errors have carried it from its place in its convoy.
    PerAxis drift{};
    /// Indices in `convoys_` and in `lastConvoys_`.
    std::array<uint32_t, 2> convoy{none, none}, lastConvoy{none, none};
  };
  struct Seat {
    uint64_t key = 0;
    uint32_t mover = none;
  };

  [[nodiscard]] const Mover* find(const std::vector<Mover>& movers, uint32_t slot) const;
  /// Gives the node's index in `movers_`, or `none` if it cannot be in a convoy.
  uint32_t track(const Node& node, bool evenIfWhole);
  [[nodiscard]] bool isWhole(double step) const;
  /// Puts the mover in a convoy of its own, which continues the one that it was in.
  void lead(Mover& mover, size_t axis);
  void follow(Mover& camera, Mover& target, size_t axis);
  [[nodiscard]] Convoy continued(uint32_t last, double step) const;
  void join(Mover& first, Mover& second, size_t axis);
  /// Calls `meet` with the first mover that has each key and every later one. A key of 0 meets nobody.
  template <class KeyOf, class Meet>
  void pairUp(KeyOf keyOf, Meet meet);

  const Placements& placements_;
  Frame frame_;
  /// By slot: where the node was last shown, and its place in `movers_` or `lastMovers_` if it has one.
  PagedArray<Vec2> shown_;
  PagedArray<uint32_t> places_;
  std::vector<Mover> movers_, lastMovers_;
  std::vector<Convoy> convoys_, lastConvoys_;
  /// These three only save `pairUp` allocations.
  std::vector<uint8_t> counts_;
  std::vector<Seat> candidates_, seats_;
};

}  // namespace orrery
