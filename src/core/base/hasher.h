#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace orrery {

/// SplitMix64's finaliser: every input bit reaches every output bit.
constexpr uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// An order-sensitive 64-bit digest of values, the same on every platform. Not cryptographic.
class Hasher {
 public:
  void addInteger(uint64_t bits) { state_ = scramble(state_ + 0x9E3779B97F4A7C15 + bits); }
  /// Adding zero turns -0 into 0, as saving does.
  void addNumber(double number) { addInteger(std::bit_cast<uint64_t>(number + 0.0)); }
  void addText(std::string_view text) {
    addInteger(text.size());
    for (; !text.empty(); text.remove_prefix(std::min<size_t>(text.size(), 8))) {
      uint64_t word = 0;
      for (const char c : text.substr(0, 8)) word = word << 8 | static_cast<unsigned char>(c);
      addInteger(word);
    }
  }
  [[nodiscard]] uint64_t digest() const { return state_; }

 private:
  uint64_t state_ = 0;
};

}  // namespace orrery
