#include "core/content/json_stream.h"

namespace orrery {
namespace {

bool startsWord(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool startsNumber(char c) { return (c >= '0' && c <= '9') || c == '-'; }

}  // namespace

JsonStream::JsonStream(std::string_view text, bool quotesBareWords)
    : text_(text), quotesBareWords_(quotesBareWords) {
  arrive();
}

char JsonStream::Take() {
  const char c = Peek();
  if (madeUpQuote_) {
    madeUpQuote_ = false;
    if (offset_ != landmark_) return c;
    state_ = State::between;
  } else if (offset_ < text_.size()) {
    count(c, position_);
    leave(c);
    ++offset_;
  }
  arrive();
  return c;
}

std::string_view JsonStream::skipWholeNumbers() {
  if (Peek() != '[') return {};
  size_t end = offset_ + 1;
  const auto skipBlanks = [&] {
    while (at(end) == ' ' || at(end) == '\n' || at(end) == '\r' || at(end) == '\t') ++end;
  };
  for (;; ++end) {
    skipBlanks();
    const size_t digits = end;
    while (at(end) >= '0' && at(end) <= '9') ++end;
    if (end == digits) return {};
    skipBlanks();
    if (at(end) != ',') break;
  }
  if (at(end) != ']') return {};
  const std::string_view numbers = text_.substr(offset_ + 1, end - offset_ - 1);
  // The last character is left, to be taken in place of the "[".
  while (offset_ + 1 < end) count(text_[offset_++], position_);
  return numbers;
}

void JsonStream::count(char c, TextPosition& position) {
  if (c == '\n') {
    position = {position.line + 1, 1};
  } else if ((static_cast<unsigned char>(c) & 0xC0) != 0x80) {
    ++position.column;
  }
}

void JsonStream::leave(char c) {
  switch (state_) {
    case State::between:
      if (c == '"') state_ = State::string;
      if (c == '/') state_ = at(offset_ + 1) == '*' ? State::blockComment : State::lineComment;
      landmark_ = offset_;
      break;
    case State::string:
      if (c == '\\') state_ = State::escape;
      if (c == '"') state_ = State::between;
      break;
    case State::escape: state_ = State::string; break;
    case State::literal:
      if (offset_ + 1 == landmark_) state_ = State::between;
      break;
    case State::lineComment:
      if (c == '\n') state_ = State::between;
      break;
    case State::blockComment:
      if (c == '/' && offset_ > landmark_ + 2 && text_[offset_ - 1] == '*') state_ = State::between;
      break;
    case State::bareWord: break;
  }
}

void JsonStream::arrive() {
  if (state_ == State::bareWord) madeUpQuote_ = offset_ == landmark_;
  if (state_ != State::between) return;
  const char c = at(offset_);
  if (c == '"' || c == '{' || c == '[') tokenStart_ = position_;
  if (!startsWord(c) && !startsNumber(c)) return;

  tokenStart_ = position_;
  landmark_ = offset_;
  for (char next = c; startsWord(next) || startsNumber(next) || next == '.' || next == '+';)
    next = at(++landmark_);
  const std::string_view word = text_.substr(offset_, landmark_ - offset_);
  madeUpQuote_ = quotesBareWords_ && startsWord(c) && word != "true" && word != "false" && word != "null";
  state_ = madeUpQuote_ ? State::bareWord : State::literal;
}

TextPosition JsonStream::positionAt(size_t offset) const {
  TextPosition position{1, 1};
  for (const char c : text_.substr(0, offset)) count(c, position);
  return position;
}

}  // namespace orrery
