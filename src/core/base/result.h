#pragma once

#include <optional>
#include <utility>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace orrery {

#if __has_cpp_attribute(clang::trivial_abi)
#define ORRERY_IN_REGISTER [[clang::trivial_abi]]
#else
#define ORRERY_IN_REGISTER
#endif

/// Success, or the diagnostic that says why not. `return {};` succeeds. It travels as a bare pointer, with
/// its checks inline, so that passing on a failure compiles to one branch.
class [[nodiscard]] ORRERY_IN_REGISTER Status {
 public:
  Status() = default;
  explicit Status(Diagnostic diagnostic);
  [[gnu::always_inline]] Status(Status&& other) noexcept : error_(other.error_) { other.error_ = nullptr; }
  Status& operator=(Status&& other) noexcept;
  [[gnu::always_inline]] ~Status() {
    if (error_ != nullptr) discard(error_);
  }

  explicit operator bool() const { return error_ == nullptr; }
  [[nodiscard]] Diagnostic& error() const { return *error_; }
  [[gnu::always_inline]] Status takeStatus() { return std::move(*this); }

 private:
  static void discard(Diagnostic* error);

  Diagnostic* error_ = nullptr;
};

/// A value, or the diagnostic that says why there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  // NOLINTBEGIN(*-explicit-*, bugprone-unchecked-optional-access): callers test the result first
  Result(T value) : value_(std::move(value)) {}
  Result(Status failure) : status_(std::move(failure)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  // NOLINTEND(*-explicit-*, bugprone-unchecked-optional-access)
  [[nodiscard]] Diagnostic& error() const { return status_.error(); }
  Status takeStatus() { return std::move(status_); }

 private:
  std::optional<T> value_;
  Status status_;
};

Status failWith(Code code, const Place& place, std::initializer_list<TextPiece> pieces);
Status failWith(Code code, std::initializer_list<TextPiece> pieces);

template <class... Pieces>
Status failAt(const Place& place, Code code, const Pieces&... pieces) {
  return failWith(code, place, {TextPiece(pieces)...});
}

template <class... Pieces>
Status fail(Code code, const Pieces&... pieces) {
  return failWith(code, {TextPiece(pieces)...});
}

}  // namespace orrery

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration

/// Returns the failure of a Status or Result from the enclosing function.
#define ORRERY_TRY(...)                                                \
  do {                                                                 \
    if (auto tried = (__VA_ARGS__); !tried) return tried.takeStatus(); \
  } while (false)

/// `ORRERY_ASSIGN(auto map, readMap(path));` moves a Result's value out, or returns its failure.
#define ORRERY_ASSIGN(target, ...) ORRERY_ASSIGN_VIA(ORRERY_PASTE(result, __LINE__), target, __VA_ARGS__)
#define ORRERY_ASSIGN_VIA(result, target, ...) \
  auto result = (__VA_ARGS__);                 \
  if (!result) return result.takeStatus();     \
  target = std::move(*result)
#define ORRERY_PASTE(a, b) ORRERY_PASTE_NOW(a, b)
#define ORRERY_PASTE_NOW(a, b) a##b

// NOLINTEND(bugprone-macro-parentheses)
