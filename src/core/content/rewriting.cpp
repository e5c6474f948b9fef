#include "core/content/rewriting.h"

#include "core/content/json.h"

namespace orrery {
namespace {

void moveTo(Value& value, TextPosition position) {
  value.position = position;
  for (Value& item : value.items()) moveTo(item, position);
  for (Member& member : value.members()) moveTo(member.value, position);
}

}  // namespace

bool rewritesValues(const ComponentType& type) { return type.spec["rewrites"].boolean(); }

Result<const Value*> rewritten(const ComponentType& type, const Value& values, std::string_view file,
                               Schema& schema) {
  if (values.members().empty() || !rewritesValues(type)) return &values;
  const TextPosition position = values.members().front().value.position;
  const std::string question = concat("[", type.index, ",", writeJson(values), "]");
  const auto found = schema.rewrites.find(question);
  if (found == schema.rewrites.end()) {
    Value& place = schema.wantedRewrites[question];
    if (place.isNull()) place = Value::array({file, position.line, position.column});
    return checkNotWaiting(schema);
  }
  // Equal values share one cached result, so give it the source position of the values being read now.
  for (auto& [key, value] : found->second.members()) {
    const Value* before = type.findField(key) != nullptr ? values.find(key) : nullptr;
    moveTo(value, before != nullptr ? before->position : position);
  }
  return &found->second;
}

Result<Value> valuesFromProperties(const ComponentType& type, const Value& properties, std::string_view file,
                                   Schema& schema) {
  Value values;
  Value qualified;
  for (const auto& [key, value] : properties.members()) {
    const size_t dot = key.find('.');
    if (dot != std::string::npos) {
      if (std::string_view(key).substr(0, dot) == type.name) qualified.append(key.substr(dot + 1), value);
    } else if (rewritesValues(type) || (!type.isBuiltIn && type.findField(key) != nullptr)) {
      values.append(key, value);
    }
  }
  values.merge(qualified);
  if (!rewritesValues(type)) return values;
  ORRERY_ASSIGN(const Value* answer, rewritten(type, values, file, schema));
  Value own;
  for (const auto& [key, value] : answer->members()) {
    // The hook saw every bare property, and most are meant for other components.
    if (type.findField(key) != nullptr || qualified.find(key) != nullptr) own.append(key, value);
  }
  return own;
}

Status unlessWaiting(Status status, const Schema& schema) {
  return schema.wantedRewrites.empty() ? std::move(status) : Status();
}

Status checkNotWaiting(const Schema& schema) {
  if (schema.wantedRewrites.empty()) return {};
  return fail(Code::invalidOperation, "A beforeLoad hook has yet to run.");
}

}  // namespace orrery
