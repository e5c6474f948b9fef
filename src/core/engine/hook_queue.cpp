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
  size_t listeners = 0;
  for (const auto& pool : world_.pools()) listeners += pool->type().has(hook_) ? pool->size() : 0;
  if (listeners * nodesPerLookUp >= world_.nodes.count()) {
    forEachInTree(scene, [&](const Node& node) { add(node); });
    return;
  }
  std::map<std::vector<uint32_t>, const Node*> owners;
  for (const auto& pool : world_.pools()) {
    if (!pool->type().has(hook_)) continue;
    pool->forEach([&](const Row& row) {
      if (isDue(row) && row.owner->scene() == &scene) owners.emplace(placeInTree(*row.owner), row.owner);
    });
  }
  for (const auto& [place, owner] : owners) add(*owner);
}

void HookQueue::addEntities() {
  nativeEnd_ = rows_.size();
  for (const auto& pool : world_.pools()) {
    if (!pool->type().has(hook_)) continue;
    pool->forEach([&](Row& row) {
      if (row.is(Row::running | Row::started | Row::onEntity)) rows_.push_back(&row);
    });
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
    call(hook_, row.data(), world_, *row.owner, event_);
  }
  const size_t first = next_;
  if (next_ >= nativeEnd_) next_ = rows_.size();
  while (next_ < rows_.size() && world_.nativeHooks(rows_[next_]->type).call == nullptr) ++next_;
  return std::span(rows_).subspan(first, next_ - first);
}

}  // namespace orrery
