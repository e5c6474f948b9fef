#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace orrery {

/// A text parameter that fits in one word. Wasm copies a string_view through the stack, which costs some 25
/// bytes of code at each call. A TextRef points at the caller's argument, so never store one: store its
/// `view()`.
class TextRef {
 public:
  // NOLINTBEGIN(*-explicit-*): the conversions are the point
  [[gnu::always_inline]] TextRef(const char* text) : word_(reinterpret_cast<uintptr_t>(text)) {}
  [[gnu::always_inline]] TextRef(const std::string& text) : TextRef(&text, Kind::string) {}
  [[gnu::always_inline]] TextRef(const std::string_view& text) : TextRef(&text, Kind::view) {}
  operator std::string_view() const { return view(); }
  // NOLINTEND(*-explicit-*)

  [[nodiscard]] std::string_view view() const;

 private:
  friend class TextPiece;

  enum class Kind : uint8_t { string, view, number };
  /// These bits can hold a tag: no address has its top bit set, and the objects above are aligned to 4 bytes.
  static constexpr uintptr_t objectBit = ~(~uintptr_t{0} >> 1);
  static constexpr uintptr_t kindBits = 3;

  [[gnu::always_inline]] TextRef(const void* object, Kind kind)
      : word_(reinterpret_cast<uintptr_t>(object) + (objectBit | static_cast<uintptr_t>(kind))) {}
  /// Null if this refers to another kind of object.
  template <class T>
  [[nodiscard]] const T* object(Kind kind) const {
    constexpr uintptr_t tag = objectBit | kindBits;
    const bool holds = (word_ & tag) == (objectBit | static_cast<uintptr_t>(kind));
    return holds ? reinterpret_cast<const T*>(word_ & ~tag) : nullptr;
  }

  uintptr_t word_;
};

/// One argument of `concat`: text or a number. Like a TextRef, it must not be stored.
class TextPiece {
 public:
  // NOLINTBEGIN(*-explicit-*): the conversions are the point
  template <std::convertible_to<TextRef> Characters>
  [[gnu::always_inline]] TextPiece(const Characters& text) : text_(text) {}
  /// `kept` is a temporary of the caller's.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  [[gnu::always_inline]] TextPiece(Number number, double&& kept = 0)
      : text_(&(kept = static_cast<double>(number)), TextRef::Kind::number) {}
  // NOLINTEND(*-explicit-*)

  void appendTo(std::string& out) const;

 private:
  TextRef text_;
};

}  // namespace orrery
