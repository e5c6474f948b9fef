#include "formats/tiled/properties.h"

#include "core/base/path.h"
#include "core/schema/field_values.h"

namespace orrery::tiled {
namespace {

class PropertyReader {
 public:
  PropertyReader(const Element& owner, bool resolvesPaths) : owner_(owner), resolvesPaths_(resolvesPaths) {}

  Value readAll(const Element& holder, const Value& values, const Value& types) {
    Value all = Value::object();
    if (!holder.isXml() && values.isObject()) {
      const auto typeList = types.members();
      for (const Member& member : values.members()) {
        // Both are saved in one order, which spares a search.
        const size_t index = all.members().size();
        const bool inStep = index < typeList.size() && typeList[index].key == member.key;
        const Value& type = inStep                   ? typeList[index].value
                            : typeList.size() < 1000 ? types[member.key]
                                                     : types[""];
        all.append(member.key, convert(member.key, type.string(), member.value));
      }
    } else {
      const Element list = holder.isXml() ? holder.child("properties") : holder;
      for (const Element& property : list.children("property", "properties")) {
        if (!property.has("name")) property.fail("name", "This property has no name.");
        const std::string name = property.text("name");
        all.append(name, read(name, property));
      }
    }
    return all;
  }

  bool sawPath = false;

 private:
  Value read(std::string_view name, const Element& property) {
    const std::string type = property.text("type");
    Value value;
    if (type == "list") {
      value = Value::array();
      for (const Element& item : property.children("item", "value")) value.push(read(name, item));
    } else if (type == "class" && property.isXml()) {
      value = readAll(property, {}, {});
    } else {
      const bool inText = property.isXml() && !property.has("value");
      Value given = inText ? Value(property[""].string()) : property["value"];
      if (inText) given.position = property.value().position;
      return convert(name, type, given);
    }
    value.position = property.value().position;
    return value;
  }

  Value convert(std::string_view name, std::string_view type, const Value& given) {
    Value value = converted(name, type, given);
    value.position = given.position;
    return value;
  }

  Value converted(std::string_view name, std::string_view type, const Value& given) {
    const bool blank = given.isNull() || (given.isString() && trimmed(given.string()).empty());
    if (type == "int" || type == "float") return blank ? 0 : parse(name, FieldType::number, given);
    if (type == "bool") {
      if (blank || given == Value(0) || given.string() == "0") return false;
      return given == Value(1) || given.string() == "1" ? true : parse(name, FieldType::boolean, given);
    }
    if (type == "object") {
      const double id = blank ? 0 : parse(name, FieldType::integer, given).number();
      return Value::reference(static_cast<Id>(static_cast<uint32_t>(std::max(0.0, id))));
    }
    if (type == "color") {
      const auto color = parseTiledColor(given.string());
      if (color) return formatColor(*color);
      return blank ? Value() : parse(name, FieldType::color, given);
    }
    if (type == "file") {
      sawPath = true;
      return parse(name, resolvesPaths_ ? FieldType::asset : FieldType::string, blank ? "" : given);
    }
    return untyped(name, given);
  }

  /// JSON gives no types for the members of a class, but still does for the items of a list within one.
  Value untyped(std::string_view name, const Value& given) {
    if (!given.isObject() && !given.isArray()) return given;
    Value value = given.isObject() ? Value::object() : Value::array();
    for (const auto& [key, member] : given.members()) value.append(key, convert(key, "", member));
    for (const Value& item : given.items()) {
      const bool isTyped = item["type"].isString() && item.find("value") != nullptr;
      value.push(isTyped ? read(name, owner_.with(item)) : convert(name, "", item));
    }
    return value;
  }

  Value parse(std::string_view name, FieldType type, const Value& given) {
    auto parsed = parseField({.name = name, .type = type}, given, {.file = owner_.file()});
    if (parsed) return std::move(*parsed);
    parsed.error().code = Code::invalidMap;
    parsed.error().text.insert(0, "The property ");
    owner_.reading().fail(parsed.takeStatus());
    return {};
  }

  Element owner_;
  bool resolvesPaths_;
};

}  // namespace

std::shared_ptr<const Properties> readProperties(const Element& owner, const Value& values,
                                                 const Value& types) {
  if (values.isNull()) return nullptr;
  PropertyReader reader(owner, false);
  Value written = reader.readAll(owner, values, types);
  if (written.members().empty()) return nullptr;
  Value resolved = reader.sawPath ? PropertyReader(owner, true).readAll(owner, values, types) : written;
  return std::make_shared<Properties>(owner.file(), std::move(written), std::move(resolved));
}

std::shared_ptr<const Properties> readProperties(const Element& owner) {
  return readProperties(owner, owner["properties"], owner["propertytypes"]);
}

const Value& valuesOf(const std::shared_ptr<const Properties>& properties) {
  static const Value none;
  return properties != nullptr ? properties->resolved : none;
}

bool flagOf(const Value& properties, std::string_view name, bool otherwise) {
  const Value& value = properties[name];
  const std::string word = lowerCase(trimmed(value.string()));
  if (word == "true" || word == "false") return word == "true";
  return value.isBoolean() ? value.boolean() : otherwise;
}

}  // namespace orrery::tiled
