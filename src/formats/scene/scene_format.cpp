#include "formats/scene/scene_format.h"

#include <algorithm>

namespace orrery {

Status checkSceneSize(std::string_view text, std::string_view file) {
  size_t objects = 0;
  size_t others = 0;
  for (const char c : text.size() <= maxSceneBytes ? text : "") {
    objects += c == '{' ? 1 : 0;
    others += c == ',' || c == '[' ? 1 : 0;
  }
  if (text.size() <= maxSceneBytes && objects <= maxSceneObjects && objects + others <= maxSceneValues)
    return {};
  return failAt({std::string(file)}, Code::limitExceeded, "A scene file holds at most ", maxSceneValues,
                " values, ", maxSceneObjects, " objects and ", maxSceneBytes >> 20, " MiB. Split the scene.");
}

std::string componentKey(const ComponentType& type, const Schema& schema) {
  return concat(schema.find(type.name) == &type ? "" : builtInPrefix, type.name);
}

Result<const ComponentType*> componentByKey(std::string_view key, const Schema& schema, const Place& place) {
  if (key.starts_with(builtInPrefix)) {
    const std::string_view name = key.substr(builtInPrefix.size());
    for (const auto& type : schema.types()) {
      if (type->isBuiltIn && !type->isInternal && type->name == name) return type.get();
    }
    ORRERY_TRY(schema.checkInstalled(name, concat("The component ", name), place));
  }
  return schema.require(key, place);
}

Result<Blueprint> startingPoint(Definitions& definitions, const Schema& schema, std::string_view definition,
                                const ComponentTypes& removed, const ComponentTypes& listed,
                                const Place& place) {
  ORRERY_ASSIGN(Blueprint blueprint, definitions.instantiate(definition, {}, place));
  const auto include = [&](Result<const ComponentType*> type) {
    Status status = type ? blueprint.include(**type, schema).takeStatus() : type.takeStatus();
    if (!status) status.error().place = place;
    return status;
  };
  if (!removed.empty()) {
    std::erase_if(blueprint.components, [&](const Record& record) {
      return std::ranges::find(removed, &record.type()) != removed.end();
    });
    // The definition may since have gained a component that needs one of those.
    // NOLINTNEXTLINE(modernize-loop-convert): including one moves the list
    for (size_t index = 0; index < blueprint.components.size(); ++index) {
      const ComponentType& type = blueprint.components[index].type();
      for (const std::string_view need : type.needs) ORRERY_TRY(include(schema.needed(type, need)));
    }
  }
  for (const ComponentType* type : listed) ORRERY_TRY(include(type));
  return blueprint;
}

}  // namespace orrery
