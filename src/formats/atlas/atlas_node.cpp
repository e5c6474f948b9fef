#include "formats/atlas/atlas_node.h"

namespace orrery {

void AtlasNode::take(Status status) const {
  if (status || failed()) return;
  if (status.error().code != Code::limitExceeded) status.error().code = Code::invalidAtlas;
  *fault_ = std::move(status);
}

void AtlasNode::limit(double count, size_t most, TextRef what) const {
  if (count <= static_cast<double>(most)) return;
  take(failAt(place(), Code::limitExceeded, "An atlas may have at most ", most, " ", what, "."));
}

AtlasNode AtlasNode::child(TextRef key) const {
  AtlasNode found = with(value()[key], concat(subject_, ": ", key));
  if (found && !found.value().isObject())
    found.fail(" must be an object, not ", found.value().describe(), ".");
  return found;
}

std::span<const Value> AtlasNode::list(TextRef key) const {
  const Value& found = value()[key];
  if (!found.isNull() && !found.isArray()) {
    with(found, subject_).fail(": ", key, " must be a list, not ", found.describe(), ".");
  }
  return found.items();
}

Value AtlasNode::parse(const Field& field, bool isRequired) const {
  const Value& given = value()[field.name];
  if (given.isNull() && isRequired) fail(" has no ", inQuotes(field.name), ".");
  if (given.isNull() || failed()) return {};
  auto parsed = parseField(field, given, {.file = file_});
  if (parsed) return std::move(*parsed);
  parsed.error().text.insert(0, subject_ + ": ");
  take(parsed.takeStatus());
  return {};
}

double AtlasNode::number(TextRef key, std::optional<double> otherwise, double min, double max) const {
  const Value parsed = parse({.name = key, .min = min, .max = max}, !otherwise);
  return parsed.isNull() ? otherwise.value_or(0) : parsed.number();
}

int32_t AtlasNode::whole(TextRef key, std::optional<double> otherwise, double min) const {
  const Value parsed = parse({.name = key, .type = FieldType::integer, .min = min}, !otherwise);
  return static_cast<int32_t>(parsed.isNull() ? otherwise.value_or(0) : parsed.number());
}

bool AtlasNode::flag(TextRef key) const {
  const Value& given = value()[key];
  if (given == Value(0) || given == Value(1)) return given.number() != 0;
  return parse({.name = key, .type = FieldType::boolean}, false).boolean();
}

std::string AtlasNode::text(TextRef key) const {
  return std::string(parse({.name = key, .type = FieldType::string}, false).string());
}

std::optional<Vec2> AtlasNode::vector(TextRef key, double min) const {
  const Value& given = value()[key];
  if (given.isNumber() || given.isString()) {
    const double both = number(key, min, min);
    return Vec2{both, both};
  }
  const Value parsed = parse({.name = key, .type = FieldType::vector2, .min = min, .max = maxPixels}, false);
  if (parsed.isNull()) return {};
  return parsed.vector();
}

Rect AtlasNode::rect(TextRef key, double min) const {
  const AtlasNode found = child(key);
  if (!found) fail(" has no ", inQuotes(key), ".");
  return {found.number("x", {}, min), found.number("y", {}, min), found.number("w"), found.number("h")};
}

}  // namespace orrery
