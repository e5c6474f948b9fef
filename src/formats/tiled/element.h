#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/color.h"
#include "core/content/sources.h"
#include "core/schema/field.h"
#include "formats/tiled/limits.h"

namespace orrery::tiled {

class Element;
class Project;

/// One run of the reader. It keeps the first fault, after which elements give their defaults, so that the
/// code which reads them need not stop at every step.
class Reading {
 public:
  explicit Reading(Sources& files) : sources(files) {}

  /// The root of a file that must hold a "map", "tileset", "template", "project" or "objecttypes"; absent
  /// until the host supplies it.
  Element open(const std::string& path, std::string_view kind, const Place& askedAt);
  void fail(Status fault);
  [[nodiscard]] bool failed() const { return !fault_; }
  /// Nothing is missing or wrong so far, so what is not found does not exist.
  [[nodiscard]] bool complete() const { return !failed() && !sources.waiting(); }
  Status takeFault() { return std::move(fault_); }
  /// Counts data that is about to be copied against `maxReused`.
  void reuse(const Element& data, const Element& user);

  Sources& sources;
  /// Set before any properties are read.
  Project* project = nullptr;

 private:
  Status fault_;
  size_t reused_ = 0;
};

/// An XML element or a JSON object, read alike. One that is absent has no keys.
class Element {
 public:
  Element() = default;
  Element(Reading& reading, const std::string& file, const Value& value, bool isXml)
      : reading_(&reading), file_(&file), value_(&value), isXml_(isXml) {}

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] bool isXml() const { return isXml_; }
  [[nodiscard]] Reading& reading() const { return *reading_; }
  [[nodiscard]] const std::string& file() const { return *file_; }
  [[nodiscard]] const Value& value() const;
  [[nodiscard]] const Value& operator[](TextRef key) const { return value()[key]; }
  [[nodiscard]] bool has(TextRef key) const { return !(*this)[key].isNull(); }
  /// Another value of the same file.
  [[nodiscard]] Element with(const Value& other) const { return {*reading_, *file_, other, isXml_}; }
  [[nodiscard]] Element child(TextRef key) const;
  /// The children of that tag, or the objects in the list under that key.
  [[nodiscard]] std::vector<Element> children(TextRef xmlTag, TextRef jsonKey) const;

  // Each gives `otherwise` if the key is absent. Numbers and booleans may be written as text.
  [[nodiscard]] std::string text(TextRef key) const;
  [[nodiscard]] double number(TextRef key, double otherwise = 0, double min = -maxPixels,
                              double max = maxPixels) const;
  /// With no `otherwise`, the key must be there.
  [[nodiscard]] int32_t whole(TextRef key, std::optional<int32_t> otherwise, double min, double max) const;
  [[nodiscard]] Vec2 vector(TextRef x, TextRef y, double otherwise = 0) const;
  [[nodiscard]] bool flag(TextRef key, bool otherwise = false) const;
  /// The index of one of `options`, which stand one to a line; 0 if the key is absent or empty.
  [[nodiscard]] size_t choice(TextRef key, TextRef options) const;
  /// Tiled ignores most colours that lack their "#".
  [[nodiscard]] std::optional<Color> color(TextRef key, bool needsHash = true) const;
  /// Its "class", which older and newer versions call "type".
  [[nodiscard]] std::string className() const;

  /// Of the key's value if it has one, else of the element.
  [[nodiscard]] Place place(TextRef key = "?") const;
  template <class... Pieces>
  void fail(TextRef key, const Pieces&... pieces) const {
    report(key, Code::invalidMap, {TextPiece(pieces)...});
  }
  /// Fails with "The map has more than …" if `count` is over the limit.
  void limit(double count, size_t most, TextRef what) const;

 private:
  void report(TextRef key, Code code, std::initializer_list<TextPiece> pieces) const;
  [[nodiscard]] Value parse(const Field& field) const;

  Reading* reading_ = nullptr;
  const std::string* file_ = nullptr;
  const Value* value_ = nullptr;
  bool isXml_ = false;
};

/// Reads Tiled's #AARRGGBB, with or without the "#", and what CSS has besides.
std::optional<Color> parseTiledColor(std::string_view text);

/// Roughly the bytes that a copy takes.
size_t weigh(const Value& value);

/// Whether text is XML rather than JSON.
bool isXml(std::string_view text);

}  // namespace orrery::tiled
