#include "core/render/visibility.h"

#include <algorithm>

#include "core/base/around.h"

namespace orrery {
namespace {

/// How far a view can move, in its layer's pixels, before the grid is asked again.
constexpr double slack = 48;

bool holds(const Rect& outer, const Rect& inner) {
  return outer.x <= inner.x && outer.y <= inner.y && outer.right() >= inner.right() &&
         outer.bottom() >= inner.bottom();
}

}  // namespace

void Visibility::takeInChanges(Convoys* convoys) {
  convoys_ = convoys;
  for (const auto& pool : world_.pools()) {
    if (pool.get() != &world_.pool<Transform>() && !entities_.draws(pool->type())) continue;
    pool->forEachChanged(Watcher::render, [&](const Row& row) { noteChanged(*row.owner); });
  }
  settle();
}

void Visibility::fileAllAgain() {
  Pool& transforms = world_.pool<Transform>();
  transforms.forEach([&](const Row& row) {
    forget(*row.owner);
    transforms.mark(row, static_cast<uint8_t>(Watcher::render));
  });
}

void Visibility::noteChanged(const Node& entity) {
  if (entity.layer == nullptr || !entity.enabled) {
    forget(entity);
    return;
  }
  State& state = states_.grow(entity.slot);
  if (state.framesLeft == 0 || layers_[state.list].layer != entity.layer->id) return admit(entity);
  state.framesLeft = restlessFrames;
}

[[gnu::noinline]] void Visibility::admit(const Node& entity) {
  // Each component of a new entity reports a change, which is no sign that the entity will change again.
  const bool justFiled = states_[entity.slot].lastPass == pass_;
  const bool isNew = !forget(entity) || justFiled;
  LayerLists& lists = listsOf(entity.layer->id);
  State& state = states_[entity.slot];
  state.lastPass = pass_;
  if (isNew && convoys_ != nullptr) convoys_->addNew(entity);
  // Most of a level never changes, so it goes straight to the grid. What appears in view is likely to change.
  if (isNew && !placements_.isMoving(entity)) {
    const std::optional<Rect> place = placeOf(entity);
    if (!place) return;
    if (lists.area.empty() || !place->overlaps(lists.area))
      return grid_.insert(entity.slot, entity.layer->slot, *place);
  }
  state.list = static_cast<uint16_t>(&lists - layers_.data());
  state.framesLeft = restlessFrames;
  lists.restless.push_back({.node = &entity});
}

[[gnu::noinline]] bool Visibility::forget(const Node& entity) {
  if (entity.slot >= states_.capacity()) return false;
  const State state = std::exchange(states_[entity.slot], {});
  if (state.framesLeft == 0 && state.list != noList) layers_[state.list].stale = true;
  return grid_.remove(entity.slot);
}

void Visibility::settle() {
  const uint8_t ended = pass_++;
  for (LayerLists& lists : layers_) {
    const ptrdiff_t place = &lists - layers_.data();
    size_t kept = 0;
    for (const Ranked& ranked : lists.restless) {
      const Node& entity = *ranked.node;
      State& state = states_[entity.slot];
      // An entity that left the list and came back is in it twice.
      if (state.list != place || state.framesLeft == 0 || std::exchange(state.lastPass, pass_) == pass_)
        continue;
      if (convoys_ != nullptr) convoys_->add(entity);
      if (placements_.isMoving(entity)) state.framesLeft = restlessFrames;
      if (--state.framesLeft > 0) {
        lists.restless[kept++] = Ranked::of(entity);
        continue;
      }
      state = {.lastPass = ended};
      if (const std::optional<Rect> bounds = placeOf(entity)) {
        grid_.insert(entity.slot, entity.layer->slot, *bounds);
        lists.stale |= bounds->overlaps(lists.area);
      }
    }
    lists.restless.resize(kept);
    sortForDrawing(lists.restless, scratch_);
    if (lists.layer != Id::none && world_.find(lists.layer) == nullptr) lists = {};
  }
}

std::span<const Ranked> Visibility::near(const Node& layer, const Rect& area) {
  LayerLists& lists = listsOf(layer.id);
  if (lists.stale || !holds(lists.area, area) || !holds(grownBy(area, 3 * slack), lists.area)) {
    lists.area = grownBy(area, slack);
    gather(lists, layer);
  }
  if (lists.filed.empty()) return lists.restless;
  if (lists.restless.empty()) return lists.filed;
  near_.resize(lists.restless.size() + lists.filed.size());
  mergeForDrawing(lists.restless, lists.filed, near_.data());
  return near_;
}

void Visibility::gather(LayerLists& lists, const Node& layer) {
  lists.stale = false;
  found_.clear();
  grid_.query(layer.slot, lists.area, found_);
  lists.filed.resize(found_.size());
  for (size_t i = 0; i < found_.size(); i++) {
    states_[found_[i]].list = static_cast<uint16_t>(&lists - layers_.data());
    lists.filed[i] = Ranked::of(world_.nodes.atSlot(found_[i]));
  }
  sortForDrawing(lists.filed, scratch_);
  lists.sprites.resize(found_.size());
  UprightSprite* sprite = lists.sprites.data();
  for (Ranked& ranked : lists.filed) {
    if (entities_.freeze(*ranked.node, *sprite)) ranked.frozen = sprite++;
  }
}

Visibility::LayerLists& Visibility::listsOf(Id layer) {
  LayerLists* spare = nullptr;
  for (LayerLists& lists : layers_) {
    if (lists.layer == layer) return lists;
    if (lists.layer == Id::none) spare = &lists;
  }
  if (spare == nullptr) spare = &layers_.emplace_back();
  spare->layer = layer;
  return *spare;
}

[[gnu::noinline]] std::optional<Rect> Visibility::placeOf(const Node& entity) {
  const std::optional<Rect> bounds = entities_.boundsOf(entity);
  return bounds ? std::optional(Matrix::of(placements_.current(entity)).bounds(*bounds)) : std::nullopt;
}

}  // namespace orrery
