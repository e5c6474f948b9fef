#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/simd.h"
#include "core/schema/value.h"

namespace orrery::particles {

/// Floats, except `color` (red, green, blue and alpha) and `pick` (random bits that choose a picture).
/// Where a particle was before the last tick is only for drawing, and is no part of the state.
enum class Column : uint8_t { x, y, vx, vy, age, lifetime, scale, rotation, spin, color, pick, lastX, lastY };
inline constexpr size_t stateColumns = 11;
inline constexpr size_t columnCount = 13;

/// The particles of one emitter, oldest first, as an array for each attribute.
///
/// A dead one has a lifetime of 0 and keeps its slot until there are enough to pay for closing the gaps. So
/// do the slots that round the arrays up to a whole vector, which lets every loop run without a tail.
class Swarm {
 public:
  /// Around where the living are and were, and the largest of their scales.
  struct Extent {
    Rect box;
    float scale;
  };

  [[nodiscard]] size_t living() const { return living_; }
  [[nodiscard]] size_t slots() const { return slots_; }
  [[nodiscard]] size_t vectors() const { return (slots_ + simd::lanes - 1) / simd::lanes; }

  simd::F32* operator[](Column column) { return storage_.data() + static_cast<size_t>(column) * stride_; }
  const simd::F32* operator[](Column column) const {
    return storage_.data() + static_cast<size_t>(column) * stride_;
  }
  template <class T = float>
  [[nodiscard]] T at(Column column, size_t slot) const {
    T value;
    std::memcpy(&value, reinterpret_cast<const char*>((*this)[column]) + slot * sizeof value, sizeof value);
    return value;
  }
  template <class T>
  void set(Column column, size_t slot, T value) {
    static_assert(sizeof value == sizeof(float));
    std::memcpy(reinterpret_cast<char*>((*this)[column]) + slot * sizeof value, &value, sizeof value);
  }

  /// Gives the first of `count` new slots, whose every column the caller sets.
  size_t add(size_t count);
  /// Call it after changing columns: it counts the dead, and closes their gaps if that is due.
  void settle();
  void clear();

  /// There must be a living particle.
  [[nodiscard]] const Extent& extent() const;

  void hash(Hasher& hasher) const;
  /// The exact bits of each column, in hexadecimal.
  [[nodiscard]] Value save() const;
  /// False if the value is damaged.
  bool load(const Value& columns);

 private:
  void closeGaps();

  std::vector<simd::F32> storage_;
  size_t stride_ = 0;
  size_t slots_ = 0;
  size_t living_ = 0;
  /// Worked out when drawing first asks.
  mutable std::optional<Extent> extent_;
};

}  // namespace orrery::particles
