#include "core/world/pool.h"

#include <new>

namespace orrery {

Pool::Pool(const ComponentType& type)
    : type_(type), stride_(sizeof(Row) + (type.size + alignof(Row) - 1) / alignof(Row) * alignof(Row)) {}

Pool::~Pool() {
  forEach([&](Row& row) { type_.destroy(type_, row.data()); });
  for (Page* page : pages_) ::operator delete(page);
}

void Pool::addPage() {
  Page& page = *new (::operator new(sizeof(Page) + Page::rowCount * stride_)) Page();
  page.number = static_cast<uint32_t>(pages_.size());
  pages_.push_back(&page);
  for (size_t place = Page::rowCount; place-- > 0;) {
    firstFree_ = new (&rowAt(page, place))
        Row{.type = type_.index, .placeInPage = static_cast<uint8_t>(place), .next = firstFree_};
  }
}

Row& Pool::allocate(const void* values, uint32_t stamp) {
  if (firstFree_ == nullptr) addPage();
  Row& row = *std::exchange(firstFree_, firstFree_->next);
  row.next = nullptr;
  row.stamp = stamp;
  type_.copy(type_, row.data(), values);
  order_.push_back(&row);
  mark(row);
  return row;
}

void Pool::free(Row& row) {
  for (const auto& listener : onFree) listener(row);
  type_.destroy(type_, row.data());
  row.stamp = 0;
  row.flags = 0;
  row.owner = nullptr;
  ++freedCount_;
}

void Pool::reuseFreed() {
  // The rows are handed out again in their old order, which is kind to the cache.
  Row* const spare = firstFree_;
  Row** link = &firstFree_;
  auto kept = order_.begin();
  for (Row* row : order_) {
    if (row->stamp != 0) {
      *kept++ = row;
    } else {
      *link = row;
      link = &row->next;
    }
  }
  *link = spare;
  order_.erase(kept, order_.end());
  freedCount_ = 0;
}

void Pool::putInOrder(std::span<Row* const> rows) {
  auto next = rows.begin();
  for (Row*& row : order_) {
    if (row->stamp != 0) row = *next++;
  }
  ++revision_;
}

std::span<Row* const> Pool::running() {
  if (std::exchange(runningRevision_, revision_) != revision_) {
    running_.clear();
    forEach([&](Row& row) {
      if (row.is(Row::running | Row::onEntity)) running_.push_back(&row);
    });
  }
  return running_;
}

}  // namespace orrery
