#include "core/content/assembler.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/content/definitions.h"

namespace orrery {
namespace {

Status tooManyParts(const Place& place, std::string_view owner) {
  return failAt(place, Code::limitExceeded, owner, " would be more than ", Definitions::maxEntities,
                " entities, counting the children of its children.");
}

}  // namespace

Status checkChildren(const Value& source, std::string_view file, std::string_view owner,
                     std::vector<const Value*>& named) {
  const auto refuse = [&](const Value& value, TextRef problem) {
    return failAt({std::string(file), value.position}, Code::invalidDefinition, owner, problem);
  };
  const Value& children = source["children"];
  if (!children.isNull() && !children.isObject()) {
    return refuse(children, concat(" must give its children as an object with a member for each, not ",
                                   children.describe(), "."));
  }
  if (children.members().size() > Definitions::maxEntities)
    return tooManyParts({std::string(file), children.position}, owner);
  for (const auto& [key, child] : children.members()) {
    const std::string subject = concat(" has the child ", inQuotes(key));
    if (key.empty() || key == "." || key == ".." || key.find('/') != std::string::npos) {
      return refuse(
          child, concat(subject, R"(, which no path could name. Choose another key, and give it a "name".)"));
    }
    if (child.isNull()) continue;
    if (!child.isObject())
      return refuse(child, concat(subject, ", which must be an object or null, not ", child.describe(), "."));
    ORRERY_TRY(checkKeys(child, childKeys, concat("The child ", inQuotes(key), " of ", owner), file));
    if (const Value& name = child["definition"]; !name.isNull()) {
      if (!name.isString()) return refuse(name, concat(subject, ", whose definition must be one name."));
      named.push_back(&name);
    }
    ORRERY_TRY(checkChildren(child, file, owner, named));
  }
  return {};
}

std::string Assembler::subject() const {
  std::string path(owner_.substr(0, owner_.size() - 1));
  for (const std::string_view key : keys_) path += concat("/", key);
  return path + owner_.back();
}

Result<std::span<const Value>> Assembler::namesIn(const Value& source, std::string_view key) const {
  const Value& list = source[key];
  if ((list.isNull() || list.isArray()) && std::ranges::all_of(list.items(), &Value::isString))
    return list.items();
  return failAt(at(list), Code::invalidDefinition, subject(), " must give ", inQuotes(key),
                " as a list of names.");
}

Result<ComponentTypes> Assembler::typesIn(const Value& source, std::string_view key) const {
  ORRERY_ASSIGN(const auto names, namesIn(source, key));
  ComponentTypes types;
  for (const Value& name : names) {
    ORRERY_ASSIGN(types.emplace_back(), schema_.require(name.string(), at(name)));
  }
  return types;
}

Status Assembler::link(Value& value, Blueprint& blueprint, std::string_view file) {
  const Value* path = value.members().size() == 1 ? value.find("$part") : nullptr;
  if (path == nullptr) {
    for (Value& item : value.items()) ORRERY_TRY(link(item, blueprint, file));
    for (Member& member : value.members()) ORRERY_TRY(link(member.value, blueprint, file));
    return {};
  }
  const Place place{std::string(file), value.position};
  if (path->string().empty()) {
    return failAt(place, Code::invalidDefinition, subject(),
                  R"(: "$part" must be a path such as "Barrel" or "../Barrel", not )", path->describe(), ".");
  }
  links_.push_back({keys_, std::string(path->string()), place});
  value = Value::reference(blueprint.addLink(path->string()));
  value.position = place.position;
  return {};
}

Result<Value> Assembler::linked(Value value, Blueprint& blueprint, std::string_view file) {
  ORRERY_TRY(link(value, blueprint, file));
  return value;
}

Status Assembler::addComponents(Blueprint& blueprint, const Value& source) {
  ORRERY_ASSIGN(const ComponentTypes removed, typesIn(source, "removed"));
  if (std::ranges::find(removed, &blueprint.components.front().type()) != removed.end()) {
    return failAt(at(source["removed"]), Code::invalidDefinition, subject(),
                  " cannot remove its Transform, which every entity has.");
  }
  ORRERY_TRY(blueprint.exclude(removed, schema_));
  ORRERY_ASSIGN(const Value components, linked(source["components"], blueprint, file_));
  return applyOverrides(blueprint, {&components, nullptr, file_, subject()}, schema_);
}

Status Assembler::applyOwn(Blueprint& blueprint, Origin& origin, const Value& source, bool isGroup) {
  ORRERY_ASSIGN(const Value components, linked(source["components"], blueprint, file_));
  ORRERY_ASSIGN(const Value properties, linked(source["properties"], blueprint, file_));
  const std::string owner = subject();
  const Overrides own{&components, &properties, file_, owner, isGroup};
  if (isGroup) ORRERY_TRY(checkQualified(own, schema_));
  ORRERY_TRY(applyOverrides(blueprint, own, schema_));
  ORRERY_TRY(validateAll(blueprint, at(source), owner));
  origin.properties.merge(properties);
  ORRERY_ASSIGN(const ComponentTypes order, typesIn(source, "order"));
  blueprint.reorder(order);
  if (!source["disabled"].isNull()) {
    ORRERY_ASSIGN(blueprint.disabled, typesIn(source, "disabled"));
  }
  return applyChildren(blueprint, source);
}

Result<Part> Assembler::makeChild(const Part* inherited, const Value& source) {
  Part part{.name = std::string(keys_.back())};
  if (inherited != nullptr && source["definition"].isNull()) {
    part = *inherited;
  } else {
    ORRERY_ASSIGN(part.blueprint, lookup_(source["definition"]));
  }
  Blueprint& blueprint = part.blueprint;
  auto origin = std::make_shared<Origin>(blueprint.origin != nullptr ? *blueprint.origin : Origin());
  origin->part = keys_.back();
  ORRERY_TRY(addComponents(blueprint, source));
  ORRERY_TRY(applyOwn(blueprint, *origin, source, false));
  blueprint.origin = std::move(origin);

  const std::string owner = subject();
  const auto setting = [&](const Field& field, const Value& otherwise) {
    return parseField(field, source[field.name].isNull() ? otherwise : source[field.name], {file_, owner});
  };
  ORRERY_ASSIGN(const Value name, setting({.name = "name", .type = FieldType::string}, part.name));
  ORRERY_ASSIGN(const Value active, setting({.name = "active", .type = FieldType::boolean}, part.active));
  part.name = name.string();
  part.active = active.boolean();
  part.count = blueprint.entityCount();
  part.depth = 1;
  for (const auto& child : blueprint.children) part.depth = std::max(part.depth, child->depth + 1);
  if (part.depth < Definitions::maxLevels) return part;
  return failAt(at(source), Code::limitExceeded, owner_, " would nest its children more than ",
                Definitions::maxLevels - 1, " deep.");
}

Status Assembler::applyChildren(Blueprint& blueprint, const Value& source) {
  auto& children = blueprint.children;
  for (const auto& [key, given] : source["children"].members()) {
    const size_t index = blueprint.indexOfChild(key);
    const bool isInherited = index < children.size();
    if (given.isNull()) {
      if (isInherited) children.erase(children.begin() + static_cast<ptrdiff_t>(index));
      continue;
    }
    keys_.push_back(key);
    ORRERY_ASSIGN(Part part, makeChild(isInherited ? children[index].get() : nullptr, given));
    keys_.pop_back();
    (isInherited ? children[index] : children.emplace_back()) = std::make_shared<const Part>(std::move(part));
  }
  if (blueprint.entityCount() > Definitions::maxEntities) return tooManyParts(at(source["children"]), owner_);

  ORRERY_ASSIGN(const auto order, namesIn(source, "childOrder"));
  size_t next = 0;
  for (const Value& key : order) {
    size_t index = blueprint.indexOfChild(key.string());
    if (index < next || index == children.size()) continue;
    for (; index > next; --index) std::swap(children[index], children[index - 1]);
    ++next;
  }
  return {};
}

Status Assembler::checkLink(const Blueprint& root, const Link& link) const {
  const auto refuse = [&](TextRef reason, TextRef advice) {
    return failAt(link.place, Code::invalidDefinition, owner_, " refers to the part ", inQuotes(link.path),
                  reason, advice);
  };
  std::vector<std::string_view> steps = link.holder;
  for (const std::string_view step : split(link.path, "/")) steps.push_back(step);
  std::vector<const Blueprint*> trail{&root};
  for (const std::string_view step : steps) {
    if (step == ".") continue;
    if (step == "..") {
      trail.pop_back();
      if (trail.empty()) return refuse(", which is outside the definition.", "");
    } else if (const Part* part = trail.back()->findPart(step)) {
      trail.push_back(&part->blueprint);
    } else {
      std::vector<std::string_view> keys;
      for (const auto& child : trail.back()->children) keys.emplace_back(child->key());
      return refuse(R"(, which it lacks. A path starts at the entity that holds it, and ".." goes up.)",
                    suggestion(step, keys));
    }
  }
  return {};
}

Status Assembler::finish(Blueprint& blueprint, Origin& origin, const Value& source, bool isGroup) {
  ORRERY_TRY(applyOwn(blueprint, origin, source, isGroup));
  // A group's references are for the definitions that mix it in.
  if (isGroup) return {};
  for (const Link& each : links_) ORRERY_TRY(checkLink(blueprint, each));
  return {};
}

}  // namespace orrery
