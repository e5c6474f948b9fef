#include "modules/physics/proxy_forest.h"

#include <algorithm>
#include <span>

#include "modules/physics/solver/wide_math.h"

namespace orrery {
namespace {

const b2AABB insideOut{{b2_maxFloat, b2_maxFloat}, {-b2_maxFloat, -b2_maxFloat}};

b2AABB withMargin(const b2AABB& box, float margin) {
  return {box.lowerBound - b2Vec2(margin, margin), box.upperBound + b2Vec2(margin, margin)};
}

/// The index of an unused item, which is added if there is none.
template <class T>
int32_t takeFree(std::vector<T>& items, std::vector<int32_t>& free) {
  if (free.empty()) {
    items.emplace_back();
    return static_cast<int32_t>(items.size() - 1);
  }
  const int32_t index = free.back();
  free.pop_back();
  return index;
}

template <class Child>
void sortAlong(std::span<Child> children, int axis) {
  const auto middleOf = [&](const Child& child) {
    return child.bounds.lowerBound(axis) + child.bounds.upperBound(axis);
  };
  for (size_t i = 1; i < children.size(); ++i) {
    for (size_t j = i; j > 0 && middleOf(children[j]) < middleOf(children[j - 1]); --j)
      std::swap(children[j], children[j - 1]);
  }
}

template <class Child>
float perimeterOf(std::span<Child> children) {
  b2AABB all = insideOut;
  for (const Child& child : children) all.Combine(child.bounds);
  return all.GetPerimeter();
}

}  // namespace

ProxyForest::Child ProxyForest::Node::at(int place) const {
  return {{{left[place], top[place]}, {right[place], bottom[place]}}, children[place]};
}

void ProxyForest::Node::set(int place, const Child& child) {
  left[place] = child.bounds.lowerBound.x;
  top[place] = child.bounds.lowerBound.y;
  right[place] = child.bounds.upperBound.x;
  bottom[place] = child.bounds.upperBound.y;
  children[place] = child.index;
}

int ProxyForest::Node::placeOf(int32_t child) const {
  const auto matches = [&](int first) {
    return wide::bitsOf(wide::load<simd::I32>(&children[first]) == child);
  };
  return std::countr_zero(matches(0) | matches(simd::lanes) << simd::lanes);
}

b2AABB ProxyForest::Node::bounds() const {
  const auto reduce = [](const Sides& sides, auto pick) {
    simd::F32 best = pick(wide::load(sides.data()), wide::load(&sides[simd::lanes]));
    best = pick(best, __builtin_shufflevector(best, best, 2, 3, 0, 1));
    return pick(best, __builtin_shufflevector(best, best, 1, 0, 3, 2))[0];
  };
  const auto least = [](simd::F32 a, simd::F32 b) { return simd::min(a, b); };
  const auto most = [](simd::F32 a, simd::F32 b) { return simd::max(a, b); };
  return {{reduce(left, least), reduce(top, least)}, {reduce(right, most), reduce(bottom, most)}};
}

/// The child that would grow least. Its size counts a little too, or one around a floor would take
/// everything.
int ProxyForest::Node::bestPlaceFor(const b2AABB& bounds) const {
  constexpr float growthShare = 0.9F;
  Sides costs;
  for (int first = 0; first < mostChildren; first += simd::lanes) {
    const auto spans = [&](const Sides& lows, const Sides& highs, int axis) {
      const simd::F32 low = wide::load(&lows[first]);
      const simd::F32 high = wide::load(&highs[first]);
      return simd::max(high, simd::splat(bounds.upperBound(axis))) -
             simd::min(low, simd::splat(bounds.lowerBound(axis))) - growthShare * (high - low);
    };
    const simd::F32 cost = spans(left, right, 0) + spans(top, bottom, 1);
    std::memcpy(&costs[first], &cost, sizeof cost);
  }
  return static_cast<int>(std::min_element(costs.begin(), costs.begin() + count) - costs.begin());
}

size_t ProxyForest::groupFor(const Filter& filter) {
  size_t spare = groups_.size();
  for (size_t i = groups_.size(); i-- > 0;) {
    if (groups_[i].filter == filter) return i;
    if (groups_[i].root == none) spare = i;
  }
  spare = std::min(spare, maxGroups - 1);
  if (spare == groups_.size()) groups_.emplace_back();
  groups_[spare].filter = spare < maxGroups - 1 ? filter : Filter{~LayerMask(), ~LayerMask()};
  return spare;
}

int32_t ProxyForest::newNode(int height) {
  const int32_t index = takeFree(nodes_, freeNodes_);
  Node& node = nodes_[index];
  for (int place = 0; place < mostChildren; ++place) node.set(place, {insideOut});
  node.parent = none;
  node.count = 0;
  node.height = static_cast<int16_t>(height);
  return index;
}

/// Gives a child to the best node of that height.
void ProxyForest::plant(int32_t& root, const Child& child, int height) {
  if (root == none) root = newNode(height);
  int32_t node = root;
  while (nodes_[node].height > height) node = nodes_[node].children[nodes_[node].bestPlaceFor(child.bounds)];
  add(root, node, child);
}

void ProxyForest::append(int32_t node, const Child& child) {
  nodes_[node].set(nodes_[node].count++, child);
  (nodes_[node].height == 0 ? proxies_[child.index].node : nodes_[child.index].parent) = node;
}

/// A node that is full is split where its halves come out smallest.
void ProxyForest::add(int32_t& root, int32_t node, const Child& child) {
  if (nodes_[node].count < mostChildren) {
    append(node, child);
    return refit(node);
  }
  std::array<Child, mostChildren + 1> children;
  children.back() = child;
  for (int place = 0; place < mostChildren; ++place) {
    children[place] = nodes_[node].at(place);
    nodes_[node].set(place, {insideOut});
  }
  nodes_[node].count = 0;

  const std::span<Child> all(children);
  float least = b2_maxFloat;
  int bestAxis = 0;
  size_t bestCut = all.size() / 2;
  for (int axis = 0; axis < 2; ++axis) {
    sortAlong(all, axis);
    for (size_t cut = fewestChildren + 1; cut + fewestChildren < all.size(); ++cut) {
      const float cost = perimeterOf(all.first(cut)) + perimeterOf(all.subspan(cut));
      if (cost >= least) continue;
      least = cost;
      bestAxis = axis;
      bestCut = cut;
    }
  }
  sortAlong(all, bestAxis);
  const int32_t sibling = newNode(nodes_[node].height);
  for (size_t i = 0; i < all.size(); ++i) append(i < bestCut ? node : sibling, all[i]);
  if (node == root) {
    root = newNode(nodes_[node].height + 1);
    append(root, {nodes_[node].bounds(), node});
  }
  refit(node);
  add(root, nodes_[node].parent, {nodes_[sibling].bounds(), sibling});
}

/// A node that is left with too few children is dissolved, and they find other places.
void ProxyForest::drop(int32_t& root, int32_t node, int32_t child) {
  Node& holder = nodes_[node];
  holder.set(holder.placeOf(child), holder.at(holder.count - 1));
  holder.set(--holder.count, {insideOut});
  const int height = holder.height;
  if (holder.count >= (node != root ? fewestChildren : height > 0 ? 2 : 1)) return refit(node);
  if (node == root) {
    root = holder.children[0];
    if (root != none) nodes_[root].parent = none;
    return freeNodes_.push_back(node);
  }
  const std::array<Child, fewestChildren - 1> orphans{holder.at(0), holder.at(1)};
  drop(root, holder.parent, node);
  freeNodes_.push_back(node);
  for (const Child& orphan : orphans) plant(root, orphan, height);
}

/// Brings the bounds that its ancestors have for a node up to date.
void ProxyForest::refit(int32_t node) {
  for (; nodes_[node].parent != none; node = nodes_[node].parent) {
    Node& parent = nodes_[nodes_[node].parent];
    const int place = parent.placeOf(node);
    const b2AABB old = parent.at(place).bounds;
    const b2AABB now = nodes_[node].bounds();
    if (old.lowerBound == now.lowerBound && old.upperBound == now.upperBound) return;
    parent.set(place, {now, node});
  }
}

int32_t ProxyForest::insert(const Filter& filter, const b2AABB& bounds, void* owner) {
  const int32_t index = takeFree(proxies_, freeProxies_);
  const Proxy& proxy = proxies_[index] = {.fatBounds = withMargin(bounds, b2_aabbExtension),
                                          .owner = owner,
                                          .group = static_cast<uint8_t>(groupFor(filter))};
  plant(groups_[proxy.group].root, {proxy.fatBounds, index}, 0);
  return index;
}

void ProxyForest::remove(int32_t proxy) {
  drop(groups_[proxies_[proxy].group].root, proxies_[proxy].node, proxy);
  freeProxies_.push_back(proxy);
}

bool ProxyForest::move(int32_t proxy, const b2AABB& bounds, b2Vec2 travel) {
  // The margins are Box2D's: wider in the direction of travel, and renewed once they are far too wide.
  b2AABB fat = withMargin(bounds, b2_aabbExtension);
  fat.lowerBound += b2Min(b2_aabbMultiplier * travel, b2Vec2(0, 0));
  fat.upperBound += b2Max(b2_aabbMultiplier * travel, b2Vec2(0, 0));
  Proxy& moved = proxies_[proxy];
  if (moved.fatBounds.Contains(bounds) && withMargin(fat, 4 * b2_aabbExtension).Contains(moved.fatBounds))
    return false;
  moved.fatBounds = fat;
  moved.wasMoved = true;
  int32_t& root = groups_[moved.group].root;
  drop(root, moved.node, proxy);
  plant(root, {fat, proxy}, 0);
  return true;
}

void ProxyForest::collect(const Node& node, const b2AABB& area, std::vector<int32_t>& out) const {
  const auto overlaps = [&](int first) {
    return wide::bitsOf((wide::load(&node.left[first]) <= area.upperBound.x) &
                        (wide::load(&node.right[first]) >= area.lowerBound.x) &
                        (wide::load(&node.top[first]) <= area.upperBound.y) &
                        (wide::load(&node.bottom[first]) >= area.lowerBound.y));
  };
  for (uint32_t bits = overlaps(0) | overlaps(simd::lanes) << simd::lanes; bits != 0; bits &= bits - 1) {
    const int32_t child = node.children[std::countr_zero(bits)];
    if (node.height == 0)
      out.push_back(child);
    else
      collect(nodes_[child], area, out);
  }
}

void ProxyForest::find(const b2AABB& area, const Filter* seeker, const LayerMask& layers,
                       std::vector<int32_t>& out) const {
  for (const auto& [filter, root] : groups_) {
    if (root != none && filter.isSought(seeker, layers)) collect(nodes_[root], area, out);
  }
}

}  // namespace orrery
