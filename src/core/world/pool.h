#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "core/schema/component_type.h"
#include "core/world/node.h"

namespace orrery {

/// The parts of the engine that track changes to components. Each has its own dirty bit in every row's mark.
/// `owner` is the module that defined the component, and `World::newWatcher` gives out the other bits.
enum class Watcher : uint8_t { placement = 1, render = 2, tooling = 4, hash = 8, owner = 16 };

struct Row;

/// The header of a block of rows. JavaScript records a write by storing 0xFF in the row's mark and in
/// `anyMarks`.
struct alignas(8) Page {
  static constexpr uint32_t rowCount = 256;

  std::array<uint8_t, rowCount> marks{};
  uint8_t anyMarks = 0;
  uint32_t number = 0;
};

/// The header before one component's fields. A row never moves and its memory is never released, so it is
/// safe to compare the stamp through a stale pointer.
struct alignas(8) Row {
  /// Its owner runs, and it is neither removed nor disabled: its hooks are called.
  static constexpr uint8_t running = 1;
  /// `start` has run, or there is none.
  static constexpr uint8_t started = 2;
  /// Added since the last commit.
  static constexpr uint8_t fresh = 4;
  /// Removed; readable until the next commit.
  static constexpr uint8_t removed = 8;
  /// Switched off individually, for example after its hook threw.
  static constexpr uint8_t disabled = 16;
  /// The host has run its `afterLoad`.
  static constexpr uint8_t loaded = 32;
  /// Its owner is an entity. Storing that here avoids reading the node.
  static constexpr uint8_t onEntity = 64;
  /// Stamps wrap around after this, so that JavaScript holds each as a small integer.
  static constexpr uint32_t maxStamp = (1U << 30) - 1;

  /// A generation number: it differs for each component that the row has held, and is 0 while the row is
  /// free.
  uint32_t stamp = 0;
  uint16_t type = 0;
  uint8_t flags = 0;
  uint8_t placeInPage = 0;
  Node* owner = nullptr;
  /// The owner's next component.
  Row* next = nullptr;

  [[nodiscard]] bool is(uint8_t flag) const { return (flags & flag) == flag; }
  void set(uint8_t flag, bool on) { flags = on ? flags | flag : flags & ~flag; }
  /// Whether it is drawn: it is not removed or disabled, and its owner is enabled. Its scene need not be
  /// active.
  [[nodiscard]] bool shown() const { return owner->enabled && (flags & (removed | disabled)) == 0; }

  [[nodiscard]] void* data() { return this + 1; }
  [[nodiscard]] const void* data() const { return this + 1; }
  template <class T>
  [[nodiscard]] T& as() {
    return *static_cast<T*>(data());
  }
  template <class T>
  [[nodiscard]] const T& as() const {
    return *static_cast<const T*>(data());
  }
};

/// Holds every component of one type, whichever language defined it.
class Pool {
 public:
  explicit Pool(const ComponentType& type);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] const ComponentType& type() const { return type_; }
  [[nodiscard]] size_t size() const { return order_.size() - freedCount_; }

  /// A copy of `values`, marked as changed.
  Row& allocate(const void* values, uint32_t stamp);
  void free(Row& row);
  /// Whether enough rows have been freed to make `tidy` worthwhile.
  [[nodiscard]] bool isUntidy() const { return freedCount_ * 4 > order_.size(); }
  /// Makes freed rows reusable if that is worth it. Not while iterating.
  void tidy() {
    if (isUntidy()) reuseFreed();
  }
  /// Rows are only freed at a commit, so the fresh ones are the last.
  void endFreshness() {
    for (size_t i = order_.size(); i > 0 && order_[i - 1]->is(Row::fresh); --i)
      order_[i - 1]->set(Row::fresh, false);
  }
  /// Sets the order of `forEach`. `rows` must hold every row once.
  void putInOrder(std::span<Row* const> rows);

  /// Visits the rows in the order in which they were added, removed ones included, but not those added
  /// meanwhile.
  template <class Visit>
  void forEach(Visit visit) const {
    // NOLINTNEXTLINE(modernize-loop-convert): a visit may add rows, and so move the list
    for (size_t i = 0, count = order_.size(); i < count; ++i) {
      if (order_[i]->stamp != 0) visit(*order_[i]);
    }
  }

  /// The running rows of entities, in the order of `forEach`. The list is kept until `revision` changes.
  std::span<Row* const> running();
  /// Changes when a row is added, removed or disabled, and when its owner is moved in the tree, switched on
  /// or off, or destroyed. Writes to fields leave it alone.
  [[nodiscard]] uint32_t revision() const { return revision_; }
  /// The `revision` at the last call of `running`. JavaScript reads it to know whether its roster is current.
  [[nodiscard]] const uint32_t& runningRevision() const { return runningRevision_; }

  /// A dense index, reused after the row is freed, for arrays that hold data for each row.
  [[nodiscard]] uint32_t indexOf(const Row& row) const {
    return pageOf(row).number * Page::rowCount + row.placeInPage;
  }

  /// Marks a row as changed. C++ that changes a component calls this, and may leave out its own watcher's
  /// bit.
  void mark(const Row& row, uint8_t watchers = 0xFF) {
    Page& page = pageOf(row);
    page.marks[row.placeInPage] |= watchers;
    page.anyMarks |= watchers;
  }
  void markExcept(const Row& row, Watcher writer) { mark(row, ~static_cast<uint8_t>(writer)); }
  void markFor(const Row& row, Watcher watcher) { mark(row, static_cast<uint8_t>(watcher)); }
  /// Marks a row for one of the changes that `revision` counts.
  void markRestructured(const Row& row) {
    ++revision_;
    mark(row);
  }

  /// Visits each row that has changed since this watcher last asked, in no promised order. A row changes when
  /// it is added, written, removed or disabled, and when its owner is moved in the tree, switched on or off,
  /// or destroyed. A row that was freed meanwhile is not visited: see `onFree`. Unchanged pages cost one test
  /// each.
  template <class Visit>
  void forEachChanged(Watcher watcher, Visit visit) {
    const auto bit = static_cast<uint8_t>(watcher);
    // NOLINTNEXTLINE(modernize-loop-convert): a visit may add a page, and so move the list
    for (size_t number = 0, count = pages_.size(); number < count; ++number) {
      Page& page = *pages_[number];
      if ((page.anyMarks & bit) == 0) continue;
      page.anyMarks &= ~bit;
      for (uint32_t first = 0; first < Page::rowCount; first += 8) {
        for (uint64_t found = takeMarks(page, first, bit); found != 0; found &= found - 1) {
          Row& row = rowAt(page, first + std::countr_zero(found) / 8);
          if (row.stamp != 0) visit(row);
        }
      }
    }
  }

  /// Called just before a row is freed, while it and its owner's ancestors are still valid.
  std::vector<std::function<void(Row&)>> onFree;

 private:
  static uint64_t takeMarks(Page& page, uint32_t first, uint8_t bit) {
    static_assert(std::endian::native == std::endian::little);
    uint64_t marks = 0;
    std::memcpy(&marks, &page.marks[first], sizeof marks);
    const uint64_t found = marks & 0x0101010101010101 * bit;
    marks ^= found;
    std::memcpy(&page.marks[first], &marks, sizeof marks);
    return found;
  }

  [[nodiscard]] Row& rowAt(Page& page, size_t place) const {
    return *reinterpret_cast<Row*>(reinterpret_cast<std::byte*>(&page + 1) + place * stride_);
  }
  [[nodiscard]] Page& pageOf(const Row& row) const {
    auto* first = reinterpret_cast<std::byte*>(const_cast<Row*>(&row)) - row.placeInPage * stride_;
    return *(reinterpret_cast<Page*>(first) - 1);
  }
  void addPage();
  void reuseFreed();

  const ComponentType& type_;
  size_t stride_;
  std::vector<Page*> pages_;
  /// Freed rows stay here until `tidy`, so freeing never shifts the rest.
  std::vector<Row*> order_;
  size_t freedCount_ = 0;
  Row* firstFree_ = nullptr;
  std::vector<Row*> running_;
  uint32_t revision_ = 0;
  uint32_t runningRevision_ = 0;
};

}  // namespace orrery
