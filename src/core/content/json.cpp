#include "core/content/json.h"

#include <rapidjson/reader.h>
#include <rapidjson/writer.h>

#include "core/content/json_stream.h"

namespace orrery {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
/// Extra depth for saves, which wrap the deepest value that a file can hold in levels of their own.
constexpr size_t envelopeDepth = 16;

// NOLINTBEGIN(readability-identifier-naming): the names are RapidJSON's
class ValueBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ValueBuilder> {
 public:
  ValueBuilder(JsonStream& stream, JsonDialect dialect) : stream_(stream), dialect_(dialect) {}

  bool Null() { return add({}) != nullptr; }
  bool Bool(bool value) { return add(value) != nullptr; }
  bool Int(int value) { return Double(value); }
  bool Uint(unsigned value) { return Double(value); }
  bool Int64(int64_t value) { return Double(static_cast<double>(value)); }
  bool Uint64(uint64_t value) { return Double(static_cast<double>(value)); }
  bool Double(double value) {
    if (!std::isfinite(value)) problem = "This number is too large.";
    return problem.empty() && add(value) != nullptr;
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return add(std::string_view(text, size)) != nullptr;
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    key_.assign(text, size);
    return true;
  }
  bool StartObject() { return open(Value::object()); }
  bool StartArray() {
    const bool packs = dialect_ == JsonDialect::tiled && key_ == "data";
    const std::string_view numbers = packs ? stream_.skipWholeNumbers() : "";
    return open(numbers.empty() ? Value::array() : Value(numbers));
  }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

  Value root;
  std::string problem;
  Code code = Code::syntax;

 private:
  Value* add(Value value) {
    if (dialect_ == JsonDialect::tiled && ++count_ > maxValuesInFile) {
      code = Code::limitExceeded;
      problem = concat("The file holds more than ", maxValuesInFile, " values.");
      return nullptr;
    }
    if (dialect_ != JsonDialect::generated) value.position = stream_.tokenStart();
    if (open_.empty()) return &(root = std::move(value));
    Value& parent = *open_.back();
    return parent.isArray() ? &parent.push(std::move(value)) : &parent.append(key_, std::move(value));
  }

  bool open(Value container) {
    const size_t most = maxJsonDepth + (dialect_ == JsonDialect::generated ? envelopeDepth : 0);
    if (open_.size() == most) {
      code = Code::limitExceeded;
      problem = concat("This is nested more than ", most, " deep.");
      return false;
    }
    open_.push_back(add(std::move(container)));
    return open_.back() != nullptr;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  JsonStream& stream_;
  JsonDialect dialect_;
  size_t count_ = 0;
  /// Safe to hold: a container's parent does not grow while the container is open.
  std::vector<Value*> open_;
  std::string key_;
};

/// Appending to a string costs several calls, so characters gather in an array first.
class StringOutput {
 public:
  using Ch = char;

  void Put(char c) {
    if (count_ == sizeof gathered_) Flush();
    gathered_[count_++] = c;
  }
  void Flush() { text.append(gathered_, std::exchange(count_, 0)); }

  std::string text;

 private:
  char gathered_[256]{};  // NOLINT(*-avoid-c-arrays)
  size_t count_ = 0;
};
// NOLINTEND(readability-identifier-naming)

std::string_view explain(rapidjson::ParseErrorCode code, std::string_view text, size_t offset) {
  if (trimmed(text).empty()) return "The file is empty.";
  if (offset >= text.size())
    return "The text ends too soon. Is the file cut off, or a closing bracket or quote missing?";
  if (text[offset] == '\'') return "Text goes in double quotes, not single ones.";
  const bool afterComma = offset > 0 && text[offset - 1] == ',' && text[offset] >= '0' && text[offset] <= '9';
  switch (code) {
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return "There is more text after the end. Is there a closing bracket too many?";
    case rapidjson::kParseErrorObjectMissName:
      return afterComma ? "Expected a key. Write decimals with a point, not a comma."
                        : "Expected a key in double quotes.";
    case rapidjson::kParseErrorObjectMissColon: return "Expected a colon after the key.";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return "Expected a comma or \"}\". Is a comma missing before this?";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return "Expected a comma or \"]\". Is a comma missing before this?";
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
    case rapidjson::kParseErrorStringEscapeInvalid:
      return R"(This is not a valid escape. Write a backslash as \\, or use / in a path.)";
    case rapidjson::kParseErrorStringMissQuotationMark:
    case rapidjson::kParseErrorStringInvalidEncoding:
      return "Text in quotes holds a line break or a character that is not valid. Is a closing quote "
             "missing?";
    case rapidjson::kParseErrorNumberTooBig: return "This number is too large.";
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent: return "This number is not complete.";
    default:
      return "Expected a value: a number, text in double quotes, true, false, null, a list or an object.";
  }
}

void write(const Value& value, rapidjson::Writer<StringOutput>& writer) {
  const auto writeText = [&](std::string_view text) {
    writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
  };
  const double number = value.number();
  if (value.isNull() || !std::isfinite(number)) {
    writer.Null();
  } else if (value.isBoolean()) {
    writer.Bool(value.boolean());
  } else if (value.isNumber()) {
    const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    whole ? writer.Int64(static_cast<int64_t>(number)) : writer.Double(number);
  } else if (value.isString()) {
    writeText(value.string());
  } else if (value.isArray()) {
    writer.StartArray();
    for (const Value& item : value.items()) write(item, writer);
    writer.EndArray();
  } else {
    writer.StartObject();
    for (const Member& member : value.members()) {
      writeText(member.key);
      write(member.value, writer);
    }
    writer.EndObject();
  }
}

}  // namespace

Result<Value> parseJson(std::string_view text, std::string_view file, JsonDialect dialect) {
  constexpr unsigned flags = rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag |
                             rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  JsonStream stream(text, dialect == JsonDialect::relaxed);
  ValueBuilder builder(stream, dialect);
  rapidjson::Reader reader;
  const rapidjson::ParseResult parsed = reader.Parse<flags>(stream, builder);
  if (!parsed.IsError()) return std::move(builder.root);
  const Place place{std::string(file),
                    dialect == JsonDialect::generated ? TextPosition{} : stream.positionAt(parsed.Offset())};
  if (!builder.problem.empty()) return failAt(place, builder.code, builder.problem);
  return failAt(place, Code::syntax, explain(parsed.Code(), text, parsed.Offset()));
}

std::string writeJson(const Value& value) {
  StringOutput output;
  rapidjson::Writer<StringOutput> writer(output);
  write(value, writer);
  return std::move(output.text);
}

}  // namespace orrery
