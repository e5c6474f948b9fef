#include "core/engine/hook_queue.h"

#include <algorithm>
#include <map>

namespace orrery {
namespace {

/// Looking up one listener's place in the tree takes about as long as walking past this many nodes.
constexpr size_t nodesPerLookUp = 16;

/// The node's index among its siblings, after those of its ancestors. These lists sort in tree order.
std::vector<uint32_t> placeInTree(const Node& node) {
  std::vector<uint32_t> place;
  for (const Node* each = &node; each != nullptr; each = each->parent) place.push_back(each->order);
  std::ranges::reverse(place);
  return place;
}

}  // namespace

std::vector<Row*>& HookQueue::begin(Hook hook, const HookEvent& event) {
  hook_ = hook;
  event_ = event;
  next_ = 0;
  nativeEnd_ = SIZE_MAX;
  rows_.clear();
  return rows_;
}

void HookQueue::add(const Node& node) {
  for (Row* row = node.firstRow; row != nullptr; row = row->next) {
    if (!world_.pool(row->type).type().has(hook_) || !isDue(*row)) continue;
    rows_.push_back(row);
    if (world_.nativeHooks(row->type).call != nullptr) nativeEnd_ = SIZE_MAX;
  }
}

void HookQueue::addScene(Node& scene) {
  uint32_t revision = 0;
  for (const auto& pool : world_.pools()) revision += pool->type().has(hook_) ? pool->revision() : 0;
  if (std::exchange(audienceRevision_, revision) != revision) forgetScenes();
  const auto known = std::ranges::find(audiences_, &scene, &Audience::scene);
  rows_ = (known != audiences_.end() ? *known : audiences_.emplace_back(&scene, listenersIn(scene))).rows;
}

std::vector<Row*> HookQueue::listenersIn(Node& scene) const {
  std::vector<Row*> rows;
  for (const auto& pool : world_.pools()) {
    if (!pool->type().has(hook_)) continue;
    for (Row* row : pool->running()) {
      if (row->owner->scene() == &scene) rows.push_back(row);
    }
  }
  const bool areFew = rows.size() * nodesPerLookUp < world_.nodes.count();
  std::map<std::vector<uint32_t>, const Node*> owners;
  for (size_t i = 0; areFew && i < rows.size(); ++i)
    owners.emplace(placeInTree(*rows[i]->owner), rows[i]->owner);
  rows.clear();
  const auto list = [&](const Node& node) {
    for (Row* row = node.firstRow; row != nullptr; row = row->next) {
      if (row->is(Row::running) && world_.pool(row->type).type().has(hook_)) rows.push_back(row);
    }
  };
  for (const auto& [place, owner] : owners) list(*owner);
  if (!areFew) forEachInTree(scene, list);
  return rows;
}

void HookQueue::addEntities() {
  nativeEnd_ = rows_.size();
  for (const auto& pool : world_.pools()) {
    if (!pool->type().has(hook_)) continue;
    const auto running = pool->running();
    rows_.resize(rows_.size() + running.size());
    std::ranges::copy_backward(running, rows_.end());
    if (world_.nativeHooks(pool->type().index).call != nullptr) nativeEnd_ = rows_.size();
  }
}

void HookQueue::addAll() {
  addEntities();
  for (const Node* root = world_.nodes.firstRoot(); root != nullptr; root = root->next) {
    if (root->is(NodeKind::system)) add(*root);
  }
}

bool HookQueue::isDue(const Row& row) const {
  if (hook_ == Hook::onDestroy) return true;
  // What has been deactivated still hears the ends of the contacts that it had.
  if (hook_ == Hook::onCollisionEnd)
    return row.owner->alive() && row.is(Row::started) && !row.is(Row::removed) && !row.is(Row::disabled);
  return row.is(Row::running) && row.is(Row::started) != (hook_ == Hook::start);
}

std::span<Row* const> HookQueue::nextRun() {
  for (; next_ < rows_.size(); ++next_) {
    Row& row = *rows_[next_];
    const auto call = world_.nativeHooks(row.type).call;
    if (call == nullptr) break;
    if (!isDue(row)) continue;
    if (hook_ == Hook::start) row.set(Row::started, true);
    world_.pool(row.type).markFor(row, Watcher::hash);
    call(hook_, row.data(), world_, *row.owner, event_);
  }
  const size_t first = next_;
  if (next_ >= nativeEnd_) next_ = rows_.size();
  while (next_ < rows_.size() && world_.nativeHooks(rows_[next_]->type).call == nullptr) ++next_;
  return std::span(rows_).subspan(first, next_ - first);
}

}  // namespace orrery
