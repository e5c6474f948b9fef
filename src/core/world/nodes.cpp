#include "core/world/nodes.h"

#include <algorithm>

#include "core/world/saved.h"

namespace orrery {
namespace {

/// A list whose first node's `previous` is its last, so that adding and removing take constant time.
template <Node* Node::* next, Node* Node::* previous>
struct Chain {
  static void insert(Node*& first, Node& node, Node* before) {
    Node* after = first == nullptr ? &node : (before != nullptr ? before : first)->*previous;
    node.*next = before;
    node.*previous = after;
    (first == before ? first : after->*next) = &node;
    (before != nullptr ? before : first)->*previous = &node;
  }

  static void remove(Node*& first, Node& node) {
    (node.*next != nullptr ? node.*next : first)->*previous = node.*previous;
    (first == &node ? first : (node.*previous)->*next) = node.*next;
    node.*next = nullptr;
    node.*previous = nullptr;
  }
};

/// A search that passes no more namesakes than this is not worth a bookmark.
constexpr size_t shortSearch = 16;

using Siblings = Chain<&Node::next, &Node::previous>;
using Namesakes = Chain<&Node::nextNamed, &Node::previousNamed>;

}  // namespace

Nodes::Nodes() : buckets_(64), names_(1) {}

Node& Nodes::allocate(NodeKind kind) {
  uint32_t slot = slotCount_;
  if (freeSlots_.empty()) {
    ++slotCount_;
  } else {
    slot = freeSlots_.back();
    freeSlots_.pop_back();
  }
  if (slotCount_ > buckets_.size()) {
    buckets_.assign(buckets_.size() * 2, nullptr);
    for (uint32_t used = 0; used < slot; ++used) addToBucket(nodes_[used]);
  }
  const Id id = assigned_ != Id::none ? std::exchange(assigned_, Id::none) : reserveNew();

  Node& node = nodes_.grow(slot);
  node.id = id;
  node.slot = slot;
  node.kind = kind;
  node.life = Life::alive;
  addToBucket(node);
  return node;
}

Id Nodes::reserveNew() {
  // After four billion ids the count wraps around, and skips the ids that are still in use.
  do {
    if (++lastId_ == 0) skipped_.clear();
  } while (lastId_ == 0 || find(static_cast<Id>(lastId_)) != nullptr);
  return static_cast<Id>(lastId_);
}

bool Nodes::reserve(Id id) {
  const auto number = static_cast<uint32_t>(id);
  if (number > INT32_MAX || find(id) != nullptr) return false;
  uint32_t firstUnused = lastId_ + 1;
  if (number > lastId_) {
    lastId_ = number;
  } else {
    const auto run = skipped_.lower_bound(number);
    if (run == skipped_.end() || run->second > number) return false;
    firstUnused = std::exchange(run->second, number + 1);
    if (run->first == number) skipped_.erase(run);
  }
  if (firstUnused < number) skipped_[number - 1] = firstUnused;
  return true;
}

Value Nodes::saveIds() const {
  Value saved = Value::array({lastId_});
  for (const auto& [last, first] : skipped_) {
    saved.push(first);
    saved.push(last);
  }
  return saved;
}

void Nodes::loadIds(const Value& saved) {
  const auto at = [&](size_t index) { return static_cast<uint32_t>(savedId(saved.items()[index])); };
  lastId_ = saved.items().empty() ? 0 : at(0);
  skipped_.clear();
  for (size_t i = 1; i + 1 < saved.items().size(); i += 2) skipped_[at(i + 1)] = at(i);
  std::ranges::fill(buckets_, nullptr);
  for (uint32_t slot = 0; slot < slotCount_; ++slot) {
    Node& node = nodes_[slot];
    if (node.life == Life::dead && node.pins == 0 && node.id == Id::none) continue;
    if (node.life == Life::dead) node.id = static_cast<Id>(UINT32_MAX);
    addToBucket(node);
  }
}

void Nodes::release(Node& node) {
  dropName(node);
  Node** link = &buckets_[bucketOf(node.id)];
  while (*link != &node) link = &(*link)->nextInBucket;
  *link = node.nextInBucket;
  freeSlots_.push_back(node.slot);
  node = Node();
}

void Nodes::addToBucket(Node& node) { node.nextInBucket = std::exchange(buckets_[bucketOf(node.id)], &node); }

Node* Nodes::find(Id id) const {
  Node* node = buckets_[bucketOf(id)];
  while (node != nullptr && node->id != id) node = node->nextInBucket;
  return node;
}

void Nodes::rename(Node& node, std::string_view name) {
  if (nameOf(node) == name) return;
  dropName(node);
  if (name.empty()) return;
  const Name& latest = names_[latestName_];
  if (latest.first == nullptr || latest.entry->first != name) latestName_ = internName(name);
  node.name = latestName_;
  Namesakes::insert(names_[node.name].first, node, nullptr);
}

uint32_t Nodes::internName(std::string_view name) {
  auto entry = nameIndex_.find(name);
  if (entry == nameIndex_.end()) {
    if (freeNames_.empty()) {
      freeNames_.push_back(static_cast<uint32_t>(names_.size()));
      names_.emplace_back();
    }
    entry = nameIndex_.emplace(name, freeNames_.back()).first;
    freeNames_.pop_back();
    names_[entry->second].entry = entry;
  }
  return entry->second;
}

void Nodes::dropName(Node& node) {
  if (node.name == 0) return;
  Name& name = names_[node.name];
  for (Bookmark& bookmark : name.bookmarks) {
    if (bookmark.passed == &node) bookmark.passed = name.first == &node ? nullptr : node.previousNamed;
  }
  Namesakes::remove(name.first, node);
  if (name.first == nullptr) {
    nameIndex_.erase(name.entry);
    name = {};
    freeNames_.push_back(node.name);
  }
  node.name = 0;
}

std::string_view Nodes::nameOf(const Node& node) const {
  return node.name == 0 ? std::string_view() : names_[node.name].entry->first;
}

Node* Nodes::firstNamed(std::string_view name) const {
  const auto entry = nameIndex_.find(name);
  return entry == nameIndex_.end() ? nullptr : names_[entry->second].first;
}

Node* Nodes::findNamed(NodeKind kind, std::string_view name, const Node* scene) const {
  Node* node = firstNamed(name);
  if (node == nullptr) return nullptr;
  auto& bookmarks = names_[node->name].bookmarks;
  const Id sceneId = scene != nullptr ? scene->id : Id::none;
  const auto bookmark = std::ranges::find_if(
      bookmarks, [&](const Bookmark& each) { return each.kind == kind && each.scene == sceneId; });
  Node* passed = bookmark != bookmarks.end() ? bookmark->passed : nullptr;
  if (passed != nullptr) node = passed->nextNamed;
  size_t steps = 0;
  for (; node != nullptr; node = node->nextNamed, ++steps) {
    if (node->is(kind) && node->alive() && (scene == nullptr || node->scene() == scene)) break;
    passed = node;
  }
  if (bookmark != bookmarks.end()) {
    bookmark->passed = passed;
  } else if (steps > shortSearch) {
    std::erase_if(bookmarks, [&](const Bookmark& each) {
      return each.scene != Id::none && find(each.scene) == nullptr;
    });
    bookmarks.push_back({kind, sceneId, passed});
  }
  return node;
}

void Nodes::noteNewScene(const Node& node) {
  for (Bookmark& bookmark : names_[node.name].bookmarks) {
    if (node.scene() != nullptr && bookmark.scene == node.scene()->id) bookmark.passed = nullptr;
  }
}

void Nodes::link(Node& node, Node* parent, Node* before) {
  Node*& first = childrenOf(parent);
  const uint32_t lastOrder = first == nullptr ? 0 : first->previous->order;
  Siblings::insert(first, node, before);
  node.parent = parent;
  node.order = lastOrder + 1;
  if (before == nullptr && lastOrder != UINT32_MAX) return;
  uint32_t order = 0;
  for (Node* sibling = first; sibling != nullptr; sibling = sibling->next) sibling->order = ++order;
}

void Nodes::unlink(Node& node) {
  Siblings::remove(childrenOf(node.parent), node);
  node.parent = nullptr;
}

}  // namespace orrery
