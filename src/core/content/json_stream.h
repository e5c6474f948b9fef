#pragma once

#include <string_view>

#include "core/base/diagnostics.h"

namespace orrery {

/// Feeds text to RapidJSON, which neither counts lines nor accepts unquoted words. This stream counts lines
/// and columns, and can insert quotes around a word without shifting either.
class JsonStream {
 public:
  using Ch = char;

  JsonStream(std::string_view text, bool quotesBareWords);

  // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): RapidJSON's
  // concept
  [[nodiscard]] char Peek() const { return madeUpQuote_ ? '"' : at(offset_); }
  char Take();
  [[nodiscard]] size_t Tell() const { return offset_; }
  char* PutBegin() { return nullptr; }
  void Put(char /*c*/) {}
  size_t PutEnd(char* /*begin*/) { return 0; }
  // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

  /// Call at a "[". If the list holds only whole numbers, returns them as text, and the parser sees an empty
  /// list.
  std::string_view skipWholeNumbers();

  /// Where the key or value now being read began.
  [[nodiscard]] TextPosition tokenStart() const { return tokenStart_; }
  [[nodiscard]] TextPosition positionAt(size_t offset) const;

 private:
  enum class State : uint8_t { between, string, escape, literal, bareWord, lineComment, blockComment };

  [[nodiscard]] char at(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  static void count(char c, TextPosition& position);
  void leave(char c);
  void arrive();

  std::string_view text_;
  bool quotesBareWords_;
  size_t offset_ = 0;
  /// The end of the literal or bare word being read, or the start of the comment.
  size_t landmark_ = 0;
  State state_ = State::between;
  bool madeUpQuote_ = false;
  TextPosition position_{1, 1};
  TextPosition tokenStart_{1, 1};
};

}  // namespace orrery
