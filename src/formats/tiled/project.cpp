#include "formats/tiled/project.h"

#include "core/base/path.h"

namespace orrery::tiled {
namespace {

/// Tiled keeps flags in an int.
constexpr size_t maxFlags = 32;

std::string nameOf(const Element& element, std::string_view what) {
  if (!element.has("name")) element.fail("name", "This ", what, " has no name.");
  return element.text("name");
}

std::vector<std::string> wordsOf(const Element& element, TextRef key) {
  const Value& list = element[key];
  if (!list.isNull() && !list.isArray())
    element.fail(key, key, " must be a list, not ", list.describe(), ".");
  std::vector<std::string> words;
  for (const Value& item : list.items()) {
    if (!item.isString())
      element.with(item).fail("", "Each of ", key, " must be text, not ", item.describe(), ".");
    words.emplace_back(item.string());
  }
  return words;
}

/// None if it holds a name that the enum lacks.
std::optional<double> numberOf(const CustomType& type, const Value& saved) {
  if (saved.isNumber()) return saved.number();
  if (!saved.isString()) return {};
  uint32_t flags = 0;
  for (const std::string_view name :
       type.isFlags ? split(saved.string(), ",") : std::vector{saved.string()}) {
    const auto found = type.indices.find(name);
    if (found == type.indices.end()) return {};
    if (!type.isFlags) return static_cast<double>(found->second);
    if (found->second >= maxFlags) return {};
    flags |= 1U << found->second;
  }
  return static_cast<int32_t>(flags);
}

}  // namespace

Value CustomType::stored(const Value& saved) const {
  const auto number = numberOf(*this, saved);
  if (!number || std::abs(*number) > UINT32_MAX) return saved;
  if (storesNumbers) return *number;
  const auto bits = static_cast<uint32_t>(static_cast<int64_t>(*number));
  if (!isFlags) return bits < names.size() ? Value(names[bits]) : saved;
  std::string list;
  for (size_t index = 0; index < std::min(names.size(), maxFlags); ++index) {
    if (((bits >> index) & 1U) != 0) list += concat(list.empty() ? "" : ",", names[index]);
  }
  return list;
}

Project::Project(Reading& reading, const ProjectFile& file, const Place& askedAt) : detour(file.detour) {
  const std::string& path = file.path;
  reading.project = this;
  const Element root = path.empty() ? Element() : reading.open(path, "project", askedAt);
  if (!root) return;
  // These come first, since Tiled lets them replace classes of the same name.
  if (const std::string older = root.text("objectTypesFile"); !older.empty())
    addObjectTypes(reading.open(resolvePath(path, older), "objecttypes", root.place("objectTypesFile")));
  for (const Element& element : root.children("", "propertyTypes")) addType(element);
}

void Project::addType(const Element& element) {
  std::vector<std::string> uses{"property"};
  if (element.choice("type", "enum\nclass") == 1) {
    addClass(element, "members");
    if (element.has("useAs")) uses = wordsOf(element, "useAs");
  } else {
    CustomType& type = types.emplace_back(nameOf(element, "enum"), element);
    type.names = wordsOf(element, "values");
    for (size_t index = 0; index < type.names.size(); ++index) type.indices.emplace(type.names[index], index);
    type.isFlags = element.flag("valuesAsFlags");
    type.storesNumbers = element.choice("storageType", "string\nint") == 1;
  }
  for (const std::string& use : uses) byUse_.emplace(concat(use, " ", types.back().name), &types.back());
}

/// Before Tiled 1.9, the classes of objects were in a file of their own, in XML or JSON.
void Project::addObjectTypes(const Element& root) {
  std::vector<Element> elements = root.isXml() ? root.children("objecttype", "") : std::vector<Element>();
  for (const Value& item : root.value().items()) elements.push_back(root.with(item));
  for (const Element& element : elements) {
    CustomType& type = addClass(element, "properties");
    for (const char* use : {"object ", "tile "}) byUse_[use + type.name] = &type;
  }
}

CustomType& Project::addClass(const Element& element, TextRef membersKey) {
  CustomType& type = types.emplace_back(nameOf(element, "class"), element, true);
  for (const Element& member : element.children("property", membersKey))
    type.members[nameOf(member, "member")] = member;
  return type;
}

CustomType* Project::find(std::string_view use, std::string_view name) const {
  if (byUse_.empty() || name.empty()) return nullptr;
  const auto found = byUse_.find(concat(use, " ", name));
  return found != byUse_.end() ? found->second : nullptr;
}

}  // namespace orrery::tiled
