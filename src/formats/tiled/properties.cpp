#include "formats/tiled/properties.h"

#include "core/base/path.h"
#include "core/schema/field_values.h"
#include "formats/tiled/project.h"

namespace orrery::tiled {
namespace {

/// Null after a fault. `user` is what needs a copy of them.
std::shared_ptr<const Properties> useDefaults(CustomType& type, const Element& user);

/// The class or enum that a property, or the declaration of a member, names. Projects spell the key
/// otherwise.
CustomType* customTypeOf(const Element& property) {
  const Value& name = property[property.has("propertyType") ? "propertyType" : "propertytype"];
  return property.reading().project->find("property", name.string());
}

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

  Value read(std::string_view name, const Element& property) {
    const std::string type = property.text("type");
    CustomType* custom = customTypeOf(property);
    Value value;
    if (custom != nullptr && custom->isClass) {
      value = readInstance(*custom, property, property["value"]);
    } else if (type == "list") {
      value = Value::array();
      for (const Element& item : property.children("item", "value")) value.push(read(name, item));
    } else if (type == "class" && property.isXml()) {
      value = readAll(property, {}, {});
    } else {
      // An XML file of object types has a word of its own.
      const char* key = property.has("default") ? "default" : "value";
      const bool inText = property.isXml() && !property.has(key);
      Value given = inText ? Value(property[""].string()) : property[key];
      if (inText) given.position = property.value().position;
      return convert(name, type, given, custom);
    }
    value.position = property.value().position;
    return value;
  }

  bool sawPath = false;

 private:
  /// The members that are set, over the class's defaults. JSON has them in `given`, with no types. They come
  /// from several files, so their paths are always resolved.
  Value readInstance(CustomType& type, const Element& property, const Value& given) const {
    PropertyReader reader(owner_, true);
    Value set = property.isXml() ? reader.readAll(property, {}, {}) : Value::object();
    for (const auto& [name, member] : given.members()) {
      const auto found = type.members.find(name);
      const Element declared = found != type.members.end() ? found->second : Element();
      CustomType* custom = declared ? customTypeOf(declared) : nullptr;
      set.append(name, custom != nullptr && custom->isClass
                           ? readInstance(*custom, owner_.with(member), member)
                           : reader.convert(name, declared["type"].string(), member, custom));
    }
    Value value = valuesOf(useDefaults(type, property));
    // A fault in one is reported in this file, where the project's lines would mislead.
    for (Member& member : value.members()) member.value.position = property.value().position;
    value.merge(set);
    return value.isNull() ? set : value;
  }

  Value convert(std::string_view name, std::string_view type, const Value& given,
                const CustomType* enumeration = nullptr) {
    Value value = converted(name, type, given);
    if (enumeration != nullptr) value = enumeration->stored(value);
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
      const Value path =
          parse(name, resolvesPaths_ ? FieldType::asset : FieldType::string, blank ? "" : given);
      const std::string& detour = owner_.reading().project->detour;
      return path.string().substr(resolvesPaths_ && path.string().starts_with(detour) ? detour.size() : 0);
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

void readMembers(CustomType& type) {
  Properties defaults{type.element.file(), Value::object(), Value::object()};
  // No path that is written above the assets resolves to one within them. So such a class gives its paths
  // resolved, as if its file lay in the assets' folder.
  const bool isAbove = !type.element.reading().project->detour.empty();
  for (const auto& [name, member] : type.members) {
    PropertyReader reader(member, isAbove);
    Value written = reader.read(name, member);
    defaults.resolved.append(name,
                             reader.sawPath ? PropertyReader(member, true).read(name, member) : written);
    // Tiled gives every member a value. A file, colour or object that is not set leaves its field alone.
    const bool isUnset = written.isNull() || (reader.sawPath && written == Value(""));
    if (isUnset) continue;
    defaults.written.append(name, std::move(written));
    if (isAbove && reader.sawPath) defaults.file.erase(0, defaults.file.rfind('/') + 1);
  }
  type.weight = weigh(defaults.resolved);
  type.defaults = std::make_shared<Properties>(std::move(defaults));
}

void refuseProject(const Element& at, Code code, std::string_view text) {
  at.reading().fail(failAt(at.place(), code, text));
}

void workOutDefaults(CustomType& type, const Element& user) {
  if (user.reading().failed()) return;
  auto& open = user.reading().project->open;
  const auto first = std::ranges::find(open, &type);
  if (first != open.end()) {
    std::string circle;
    for (auto each = first; each != open.end(); ++each) circle += concat((*each)->name, " → ");
    refuseProject(user, Code::cycle,
                  concat("The class ", inQuotes(type.name), " contains itself: ", circle, type.name, "."));
  } else if (open.size() + type.depth >= maxClassDepth) {
    refuseProject(user, Code::limitExceeded,
                  concat("The class ", inQuotes(open.front()->name), " nests classes more than ",
                         maxClassDepth, " deep."));
  } else if (type.defaults == nullptr) {
    open.push_back(&type);
    readMembers(type);
    open.pop_back();
  }
}

std::shared_ptr<const Properties> useDefaults(CustomType& type, const Element& user) {
  Project& project = *user.reading().project;
  workOutDefaults(type, user);
  if (project.open.empty()) {
    project.usedWeight += type.weight;
    user.limit(static_cast<double>(project.usedWeight >> 20), maxReused >> 20,
               "MB of classes' defaults, counting each use");
  } else {
    CustomType& holder = *project.open.back();
    holder.depth = std::max(holder.depth, type.depth + 1);
    project.nestedWeight += type.weight;
    if (project.nestedWeight > maxNestedDefaults) {
      refuseProject(user, Code::limitExceeded,
                    concat("With the class ", inQuotes(holder.name), ", the project has more than ",
                           maxNestedDefaults >> 20, " MB of classes within classes."));
    }
  }
  return user.reading().failed() ? nullptr : type.defaults;
}

}  // namespace

void readDefaults(Project& project) {
  for (CustomType& type : project.types) {
    if (type.isClass) workOutDefaults(type, type.element);
  }
}

std::shared_ptr<const Properties> defaultsFor(const Element& owner, std::string_view use,
                                              std::string_view className) {
  CustomType* type = owner ? owner.reading().project->find(use, className) : nullptr;
  return type != nullptr && !type->members.empty() ? useDefaults(*type, owner) : nullptr;
}

Value valuesOver(const std::shared_ptr<const Properties>& defaults,
                 const std::shared_ptr<const Properties>& own) {
  if (defaults == nullptr) return valuesOf(own);
  Value values = defaults->resolved;
  values.merge(valuesOf(own));
  return values;
}

Value valuesWithDefaults(const Element& owner, std::string_view use) {
  const auto own = readProperties(owner);
  return valuesOver(defaultsFor(owner, use, owner["class"].string()), own);
}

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
