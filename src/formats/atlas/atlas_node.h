#pragma once

#include <optional>
#include <string>

#include "core/schema/field_values.h"

namespace orrery {

/// A value in an atlas's file. All that stem from one root share its fault: the first is kept, and after it
/// they give their defaults, so that the code which reads them need not stop at every step.
class AtlasNode {
 public:
  static constexpr double maxPixels = 1e6;

  /// `subject` is what messages call it.
  AtlasNode(const Value& value, std::string_view file, Status& fault, std::string subject)
      : value_(&value), file_(file), fault_(&fault), subject_(std::move(subject)) {}

  explicit operator bool() const { return !value_->isNull(); }
  [[nodiscard]] const Value& value() const { return *value_; }
  [[nodiscard]] bool failed() const { return !*fault_; }
  [[nodiscard]] ValueSource source() const { return {file_, subject_}; }
  [[nodiscard]] Place place() const { return {std::string(file_), value_->position}; }
  /// Another value of the same file.
  [[nodiscard]] AtlasNode with(const Value& other, std::string subject) const {
    return {other, file_, *fault_, std::move(subject)};
  }
  /// An object, or nothing.
  [[nodiscard]] AtlasNode child(TextRef key) const;
  /// A list, or nothing.
  [[nodiscard]] std::span<const Value> list(TextRef key) const;

  // With no `otherwise`, the key must be there. Numbers and booleans may be written as text.
  [[nodiscard]] double number(TextRef key, std::optional<double> otherwise = {}, double min = 0,
                              double max = maxPixels) const;
  [[nodiscard]] int32_t whole(TextRef key, std::optional<double> otherwise = {}, double min = 0) const;
  [[nodiscard]] bool flag(TextRef key) const;
  [[nodiscard]] std::string text(TextRef key) const;
  /// From [x, y] or {x, y}; a bare number stands for both.
  [[nodiscard]] std::optional<Vec2> vector(TextRef key, double min = -maxPixels) const;
  /// From {x, y, w, h}, which must be there. Its corner is at least `min`.
  [[nodiscard]] Rect rect(TextRef key, double min = -maxPixels) const;

  /// Keeps a failure, unless there is one already.
  void take(Status status) const;
  /// The pieces follow the subject.
  template <class... Pieces>
  void fail(const Pieces&... pieces) const {
    if (!failed()) take(failAt(place(), Code::invalidAtlas, subject_, pieces...));
  }
  /// Fails if the atlas has more than `most` of something.
  void limit(double count, size_t most, TextRef what) const;

 private:
  [[nodiscard]] Value parse(const Field& field, bool isRequired) const;

  const Value* value_;
  std::string_view file_;
  Status* fault_;
  std::string subject_;
};

}  // namespace orrery
