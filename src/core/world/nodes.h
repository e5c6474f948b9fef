#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/paged_array.h"
#include "core/world/node.h"

namespace orrery {

/// Stores nodes, and finds them by id and by name. World gives them their behaviour.
class Nodes {
 public:
  Nodes();

  /// A living node with a new id, linked to nothing.
  Node& allocate(NodeKind kind);
  /// Sets an id aside for `assignNext`, unless this run has used it or it would leave too few for later.
  bool reserve(Id id);
  /// Sets aside the id that would have come next.
  Id reserveNew();
  /// Has the next `allocate` use a reserved id.
  void assignNext(Id id) { assigned_ = id; }
  /// Which ids have been used: the last, then the first and last of each unused run below it.
  [[nodiscard]] Value saveIds() const;
  /// Takes the ids of the pinned dead from them too, since the saved nodes may need those.
  void loadIds(const Value& saved);
  [[nodiscard]] uint32_t lastId() const { return lastId_; }
  /// The node must be unlinked and unpinned.
  void release(Node& node);
  /// Finds the dying and the pinned dead too.
  [[nodiscard]] Node* find(Id id) const;
  [[nodiscard]] uint32_t count() const { return slotCount_ - static_cast<uint32_t>(freeSlots_.size()); }
  /// Above every slot in use.
  [[nodiscard]] uint32_t slotCount() const { return slotCount_; }
  [[nodiscard]] Node& atSlot(uint32_t slot) { return nodes_[slot]; }

  void rename(Node& node, std::string_view name);
  [[nodiscard]] std::string_view nameOf(const Node& node) const;
  /// Starts a list that `nextNamed` continues, oldest first. It holds nodes of every kind and life.
  [[nodiscard]] Node* firstNamed(std::string_view name) const;

  /// Puts a node among `parent`'s children, before a sibling or else last. No parent means the roots.
  void link(Node& node, Node* parent, Node* before = nullptr);
  void unlink(Node& node);
  /// Scenes, systems and screens, oldest first; `next` continues the list.
  [[nodiscard]] Node* firstRoot() const { return firstRoot_; }

 private:
  using NameIndex = std::map<std::string, uint32_t, std::less<>>;
  struct Name {
    NameIndex::iterator entry;
    Node* first = nullptr;
  };

  void addToBucket(Node& node);
  uint32_t internName(std::string_view name);
  void dropName(Node& node);
  Node*& childrenOf(Node* parent) { return parent != nullptr ? parent->firstChild : firstRoot_; }
  [[nodiscard]] size_t bucketOf(Id id) const { return static_cast<uint32_t>(id) & (buckets_.size() - 1); }

  PagedArray<Node> nodes_;
  uint32_t slotCount_ = 0;
  std::vector<uint32_t> freeSlots_;
  uint32_t lastId_ = 0;
  /// The runs of ids that `reserve` jumped over: the first of each, by its last.
  std::map<uint32_t, uint32_t> skipped_;
  Id assigned_ = Id::none;
  std::vector<Node*> buckets_;
  Node* firstRoot_ = nullptr;

  NameIndex nameIndex_;
  /// The first entry stands for no name.
  std::vector<Name> names_;
  std::vector<uint32_t> freeNames_;
  /// Things are spawned in bursts, so the name that was last given is tried before the index.
  uint32_t latestName_ = 0;
};

}  // namespace orrery
