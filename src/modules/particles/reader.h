#pragma once

#include <string>

#include "modules/particles/emitter_program.h"

namespace orrery::particles {

/// Reads the members of one JSON object. The first fault is kept in `status` and what is read after it is
/// arbitrary, which spares each call a test.
class Reader {
 public:
  Reader(const Value& value, std::string path, std::string_view file, Status& status);

  [[nodiscard]] const Value& value() const { return value_; }
  [[nodiscard]] bool has(TextRef key) const { return !value_[key].isNull(); }
  [[nodiscard]] Reader member(TextRef key) const;
  [[nodiscard]] Reader item(size_t index) const;

  /// It must be an object with no keys but these. One that ends in "!" is required.
  void expect(TextRef keys) const;
  /// Of a table with a line "type key key…" for each type: the line that `type`, or a bare name, chooses.
  [[nodiscard]] uint8_t type(TextRef table) const;
  void refuse(TextRef expected) const;
  /// For a failure whose text begins with the key.
  void blame(TextRef key, Status failure) const;

  /// The value itself, as a field of that type would take it.
  [[nodiscard]] Value as(FieldType type, double min = -maxAmount, double max = maxAmount) const;
  /// The value itself, as its place among the options.
  [[nodiscard]] uint8_t option(TextRef options) const;

  [[nodiscard]] double number(TextRef key, double otherwise, double min = 0, double max = maxAmount,
                              FieldType type = FieldType::number) const;
  /// A number, or [low, high].
  [[nodiscard]] Range range(TextRef key, double otherwise, double min = 0, double max = maxAmount,
                            FieldType type = FieldType::number) const;
  [[nodiscard]] Vec2 vector(TextRef key, double min = -maxAmount) const;
  [[nodiscard]] bool flag(TextRef key) const;
  [[nodiscard]] Zone zone(TextRef key) const;
  /// One value or a list that is not empty, as a list.
  [[nodiscard]] Value several(TextRef key, FieldType type, double max = maxAmount) const;

 private:
  void miss(TextRef wanted) const;
  void keep(Status status) const;
  [[nodiscard]] Value parse(Field field) const;

  const Value& value_;
  std::string path_;
  std::string_view file_;
  Status& status_;
};

}  // namespace orrery::particles
