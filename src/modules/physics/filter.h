#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>

namespace orrery {

/// A bit for each collision layer. There are more bits than colliders may name, for the default layer of
/// things with no Collider, and for a save that names more.
using LayerMask = std::bitset<128>;

/// As `(a & b).any()`, which compiles to loops.
inline bool intersects(const LayerMask& a, const LayerMask& b) {
  const auto x = std::bit_cast<std::array<uint64_t, 2>>(a);
  const auto y = std::bit_cast<std::array<uint64_t, 2>>(b);
  return ((x[0] & y[0]) | (x[1] & y[1])) != 0;
}

/// Says which shapes can collide.
struct Filter {
  LayerMask layer{};
  LayerMask meets{};
  /// Two passive shapes never meet, whatever their layers.
  bool isPassive = false;

  friend bool operator==(const Filter&, const Filter&) = default;
  [[nodiscard]] bool accepts(const Filter& other) const {
    return intersects(layer, other.meets) && intersects(other.layer, meets) &&
           !(isPassive && other.isPassive);
  }
  /// Whether it is on one of `layers` and, if there is a seeker, accepted by it.
  [[nodiscard]] bool isSought(const Filter* seeker, const LayerMask& layers) const {
    return intersects(layer, layers) && (seeker == nullptr || seeker->accepts(*this));
  }
};

}  // namespace orrery
