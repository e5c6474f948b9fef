#include "modules/particles/swarm.h"

#include <algorithm>
#include <bit>
#include <string>

#include "modules/particles/emitter_program.h"

namespace orrery::particles {
namespace {

using namespace simd;

constexpr std::string_view digits = "0123456789abcdef";

float least(F32 v) { return std::min(std::min(v[0], v[1]), std::min(v[2], v[3])); }

bool isPlausible(Column column, uint32_t bits) {
  const auto value = std::bit_cast<float>(bits);
  if (column >= Column::color) return true;
  if (column == Column::lifetime) return value >= 0 && value <= static_cast<float>(forever);
  return std::abs(value) <= 1e17F && (value >= 0 || (column != Column::age && column != Column::scale));
}

}  // namespace

size_t Swarm::add(size_t count) {
  const size_t first = slots_;
  const size_t used = vectors();
  slots_ += count;
  living_ += count;
  extent_.reset();
  if (vectors() <= stride_) return first;
  // An odd stride keeps the columns from sharing a few sets of the cache.
  const size_t stride = (vectors() + vectors() / 2) | 1;
  std::vector<F32> grown(stride * columnCount);
  for (size_t column = 0; column < columnCount; ++column)
    std::copy_n(storage_.data() + column * stride_, used, grown.data() + column * stride);
  storage_ = std::move(grown);
  stride_ = stride;
  return first;
}

void Swarm::settle() {
  const F32* lifetime = (*this)[Column::lifetime];
  U32 living{};
  for (size_t i = 0, count = vectors(); i < count; ++i) living -= as<U32>(lifetime[i] > 0);
  living_ = living[0] + living[1] + living[2] + living[3];
  extent_.reset();
  if (slots_ - living_ > slots_ / 8) closeGaps();
}

/// Keeps the order, since swapping would make overlapping particles flicker.
void Swarm::closeGaps() {
  std::array<uint32_t, 512> kept;
  size_t filled = 0;
  for (size_t first = 0; first < slots_; first += kept.size()) {
    size_t count = 0;
    for (size_t slot = first, end = std::min(slots_, first + kept.size()); slot < end; ++slot) {
      kept[count] = static_cast<uint32_t>(slot);
      count += at(Column::lifetime, slot) > 0 ? 1 : 0;
    }
    for (size_t column = 0; column < columnCount; ++column) {
      auto* words = reinterpret_cast<char*>((*this)[static_cast<Column>(column)]);
      for (size_t i = 0; i < count; ++i)
        std::memmove(words + (filled + i) * 4, words + size_t{kept[i]} * 4, 4);
    }
    filled += count;
  }
  std::memset(reinterpret_cast<char*>((*this)[Column::lifetime]) + filled * 4, 0, (slots_ - filled) * 4);
  slots_ = filled;
}

void Swarm::clear() {
  std::fill_n((*this)[Column::lifetime], vectors(), F32{});
  slots_ = living_ = 0;
}

const Swarm::Extent& Swarm::extent() const {
  if (extent_) return *extent_;
  const F32 far = splat(INFINITY);
  // The right, the bottom and the scale are negated, so that all five are minima.
  F32 left = far, top = far, right = far, bottom = far, scale = far;
  const Swarm& self = *this;
  for (size_t i = 0, count = vectors(); i < count; ++i) {
    const F32 ifDead = self[Column::lifetime][i] > 0 ? F32{} : far;
    const F32 x = self[Column::x][i], lastX = self[Column::lastX][i];
    const F32 y = self[Column::y][i], lastY = self[Column::lastY][i];
    left = min(left, ifDead + min(x, lastX));
    top = min(top, ifDead + min(y, lastY));
    right = min(right, ifDead - max(x, lastX));
    bottom = min(bottom, ifDead - max(y, lastY));
    scale = min(scale, ifDead - self[Column::scale][i]);
  }
  const Vec2 corner{least(left), least(top)};
  return extent_.emplace(
      Extent{{corner.x, corner.y, -least(right) - corner.x, -least(bottom) - corner.y}, -least(scale)});
}

void Swarm::hash(Hasher& hasher) const {
  hasher.addInteger(slots_);
  for (size_t column = 0; column < stateColumns && slots_ > 0; ++column) {
    const F32* values = (*this)[static_cast<Column>(column)];
    U32 digest{};
    // Each step is one to one, so a change to any single word changes the digest.
    const auto mix = [&](U32 words) {
      digest = (digest ^ words) * 0x9e3779b1U;
      digest ^= digest >> 15;
    };
    const size_t last = vectors() - 1;
    for (size_t i = 0; i < last; ++i) mix(as<U32>(values[i]));
    mix(as<U32>(values[last]) & firstLanes(static_cast<int>(slots_ - last * lanes)));
    hasher.addInteger(as<U64>(digest)[0]);
    hasher.addInteger(as<U64>(digest)[1]);
  }
}

Value Swarm::save() const {
  Value columns = Value::array();
  for (size_t column = 0; column < stateColumns; ++column) {
    std::string text(slots_ * 8, '0');
    for (size_t i = 0; i < text.size(); ++i)
      text[i] = digits[at<uint32_t>(static_cast<Column>(column), i / 8) >> (28 - i % 8 * 4) & 15];
    columns.push(std::move(text));
  }
  return columns;
}

bool Swarm::load(const Value& columns) {
  if (columns.items().size() != stateColumns) return false;
  clear();
  add(columns.items().front().string().size() / 8);
  for (size_t index = 0; index < columnCount; ++index) {
    // The last two start as the first two.
    const std::string_view text = columns.items()[index % stateColumns].string();
    if (text.size() != slots_ * 8) return false;
    uint32_t bits = 0;
    for (size_t i = 0; i < text.size(); ++i) {
      const size_t digit = digits.find(text[i]);
      bits = bits << 4 | static_cast<uint32_t>(digit);
      if (digit == std::string_view::npos) return false;
      if (i % 8 != 7) continue;
      if (!isPlausible(static_cast<Column>(index % stateColumns), bits)) return false;
      set(static_cast<Column>(index), i / 8, bits);
    }
  }
  settle();
  return true;
}

}  // namespace orrery::particles
