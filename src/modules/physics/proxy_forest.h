#pragma once

#include <box2d/b2_collision.h>

#include <vector>

#include "modules/physics/filter.h"

namespace orrery {

/// Bounding boxes, in an R-tree for each Filter. A search skips whole trees, so shapes that ignore each other
/// cost nothing for being in the same place. A proxy is the number of a box. Box2D's binary tree took three
/// times as long to search as these, whose nodes are tested with SIMD.
class ProxyForest {
 public:
  struct Proxy {
    /// With a margin, so that a small movement changes nothing.
    b2AABB fatBounds{};
    void* owner = nullptr;
    int32_t node = 0;
    uint8_t group = 0;
    /// Set when it is inserted or leaves its margin, and cleared by whoever cares.
    bool wasMoved = true;
  };

  int32_t insert(const Filter& filter, const b2AABB& bounds, void* owner);
  void remove(int32_t proxy);
  /// Gives whether the box has a new margin, and so may overlap others that it did not.
  bool move(int32_t proxy, const b2AABB& bounds, b2Vec2 travel);

  Proxy& operator[](int32_t proxy) { return proxies_[proxy]; }
  const Proxy& operator[](int32_t proxy) const { return proxies_[proxy]; }
  /// That of its tree, which may accept more than its own did.
  [[nodiscard]] const Filter& filterOf(int32_t proxy) const { return groups_[proxies_[proxy].group].filter; }
  /// Whether its tree is the one that holds several filters.
  [[nodiscard]] bool isMixed(int32_t proxy) const { return proxies_[proxy].group == maxGroups - 1; }

  /// Appends the proxies whose margins overlap an area, from the trees whose filters are sought.
  void find(const b2AABB& area, const Filter* seeker, const LayerMask& layers,
            std::vector<int32_t>& out) const;

 private:
  /// Each search looks at every group, so any further filters share the last one.
  static constexpr size_t maxGroups = 64;
  static constexpr int mostChildren = 8;
  static constexpr int fewestChildren = 3;
  static constexpr int32_t none = -1;

  struct Group {
    Filter filter{};
    int32_t root = none;
  };

  /// A proxy if it is in a node of height 0, and otherwise a node.
  struct Child {
    b2AABB bounds{};
    int32_t index = none;
  };

  struct Node {
    using Sides = std::array<float, mostChildren>;

    /// Of the children. Those of an unused place are inside out, and so overlap nothing.
    Sides left, top, right, bottom;
    std::array<int32_t, mostChildren> children;
    int32_t parent;
    int16_t count;
    int16_t height;

    [[nodiscard]] Child at(int place) const;
    void set(int place, const Child& child);
    [[nodiscard]] int placeOf(int32_t child) const;
    [[nodiscard]] b2AABB bounds() const;
    [[nodiscard]] int bestPlaceFor(const b2AABB& bounds) const;
  };

  size_t groupFor(const Filter& filter);
  int32_t newNode(int height);
  void plant(int32_t& root, const Child& child, int height);
  void add(int32_t& root, int32_t node, const Child& child);
  void append(int32_t node, const Child& child);
  void drop(int32_t& root, int32_t node, int32_t child);
  void refit(int32_t node);
  void collect(const Node& node, const b2AABB& area, std::vector<int32_t>& out) const;

  std::vector<Group> groups_;
  std::vector<Proxy> proxies_;
  std::vector<Node> nodes_;
  std::vector<int32_t> freeProxies_;
  std::vector<int32_t> freeNodes_;
};

}  // namespace orrery
