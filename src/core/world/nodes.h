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
  /// Reserves an id for `assignNext`. Fails if this run has used it, or if too few ids would be left after
  /// it.
  bool reserve(Id id);
  /// Sets aside the id that would have come next.
  Id reserveNew();
  /// Has the next `allocate` use a reserved id.
  void assignNext(Id id) { assigned_ = id; }
  /// Which ids have been used: the last, then the first and last of each unused run below it.
  [[nodiscard]] Value saveIds() const;
  /// Also takes away the ids of dead nodes that are still pinned, since the saved nodes may need them.
  void loadIds(const Value& saved);
  [[nodiscard]] uint32_t lastId() const { return lastId_; }
  /// The node must be unlinked and unpinned.
  void release(Node& node);
  /// Also finds nodes that are dying, or dead and still pinned.
  [[nodiscard]] Node* find(Id id) const;
  [[nodiscard]] uint32_t count() const { return slotCount_ - static_cast<uint32_t>(freeSlots_.size()); }
  /// Above every slot in use.
  [[nodiscard]] uint32_t slotCount() const { return slotCount_; }
  [[nodiscard]] Node& atSlot(uint32_t slot) { return nodes_[slot]; }

  void rename(Node& node, std::string_view name);
  [[nodiscard]] std::string_view nameOf(const Node& node) const;
  /// The oldest node with that name; `nextNamed` continues the list. It includes nodes of every kind, also
  /// dying and dead ones.
  [[nodiscard]] Node* firstNamed(std::string_view name) const;
  /// The first in that list that is alive, of that kind and, unless `scene` is none, in that scene.
  [[nodiscard]] Node* findNamed(NodeKind kind, std::string_view name, const Node* scene) const;
  /// Call it for each node that has moved to another scene.
  void noteNewScene(const Node& node);

  /// Puts a node among `parent`'s children, before a sibling or else last. No parent means the roots.
  void link(Node& node, Node* parent, Node* before = nullptr);
  void unlink(Node& node);
  /// Scenes, systems and screens, oldest first; `next` continues the list.
  [[nodiscard]] Node* firstRoot() const { return firstRoot_; }

 private:
  using NameIndex = std::map<std::string, uint32_t, std::less<>>;
  /// Where a long search of a name's list got to, so that the next can go on from there.
  struct Bookmark {
    NodeKind kind;
    Id scene;
    /// Neither this node nor any before it matches. None for the start of the list.
    Node* passed;
  };
  struct Name {
    NameIndex::iterator entry;
    Node* first = nullptr;
    mutable std::vector<Bookmark> bookmarks;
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
  /// The ranges of ids that `reserve` skipped, as a map from each range's last id to its first.
  std::map<uint32_t, uint32_t> skipped_;
  Id assigned_ = Id::none;
  std::vector<Node*> buckets_;
  Node* firstRoot_ = nullptr;

  NameIndex nameIndex_;
  /// The first entry stands for no name.
  std::vector<Name> names_;
  std::vector<uint32_t> freeNames_;
  /// The name that was last given. Spawns come in bursts, so it is tried before the index.
  uint32_t latestName_ = 0;
};

}  // namespace orrery
