#include "bindings/session.h"
#include "physics/admission.h"
#include "world/field_editing.h"

namespace orrery::bindings {
namespace {

const ComponentType& typeAt(uint32_t index) { return *world().schema.types()[index]; }

uint32_t componentTypeCount() { return world().schema.types().size(); }
std::string componentTypeName(uint32_t index) { return std::string(typeAt(index).name); }

std::string reflectComponentType(uint32_t index) {
  const ComponentType& type = typeAt(index);
  Value reflected = world().schema.reflect(type);
  Value fields = reflected["fields"];
  const auto entries = fields.items();
  for (size_t i = 0; i < entries.size(); ++i) {
    if (const auto largest = world().service<Admission>().largestUnchecked(type, type.fields[i]))
      entries[i].append("largestUnchecked", *largest);
  }
  reflected.set("fields", std::move(fields));
  return writeJson(reflected);
}

uint32_t requireComponentType(const std::string& name) {
  auto type = world().schema.require(name);
  return succeeded(type.takeStatus()) ? (*type)->index : 0;
}

uint32_t defineComponent(const std::string& name, const std::string& spec, bool isInline) {
  const AssetWatch watch;
  const bool shadows = !isInline && world().schema.find(name) != nullptr;
  auto type = world().define(name, fromJavaScript(spec), isInline);
  if (!succeeded(type.takeStatus())) return 0;
  if (shadows) engine().definitions.forgetResolved();
  return (*type)->index;
}

void addComponentTo(uint32_t node, uint32_t type, const std::string& values) {
  const AssetWatch watch;
  const Value given = fromJavaScript(values);
  if (succeeded(world().service<Admission>().checkAddition(nodeOf(node), typeAt(type), given)))
    succeeded(addComponent(world(), nodeOf(node), typeAt(type), given));
}

void removeComponentFrom(uint32_t id, uint32_t type) {
  Node& node = nodeOf(id);
  if (type == world().type<Transform>().index && node.is(NodeKind::entity)) {
    succeeded(fail(Code::invalidOperation, "Every entity has a Transform, so it cannot be removed."));
  } else {
    succeeded(removeComponent(world(), node, typeAt(type)));
  }
}

void disableComponent(uintptr_t row) { world().setDisabled(rowAt(row), true); }

std::string readField(uintptr_t address, uint32_t field) {
  const Row& row = rowAt(address);
  return writeJson(loadField(typeAt(row.type).fields[field], row.data(), world().schema.assetPaths));
}

void writeFields(uintptr_t row, const std::string& values) {
  const AssetWatch watch;
  const Value given = fromJavaScript(values);
  if (succeeded(world().service<Admission>().checkWrite(rowAt(row), given)))
    succeeded(setFields(world(), rowAt(row), given));
}

void editFieldAt(uintptr_t row, const std::string& field, const std::string& edit) {
  const AssetWatch watch;
  succeeded(editField(world(), rowAt(row), field, fromJavaScript(edit)));
}

double automaticValue(uintptr_t address, uint32_t field, uint32_t axis) {
  const Row& row = rowAt(address);
  const auto calculate = world().nativeHooks(row.type).automaticValue;
  const Vec2 value = calculate(row.data(), world(), *row.owner, typeAt(row.type).fields[field].name);
  return axis == 0 ? value.x : value.y;
}

}  // namespace

EMSCRIPTEN_BINDINGS(components) {
  emscripten::function("componentTypeCount", &componentTypeCount);
  emscripten::function("componentTypeName", &componentTypeName);
  emscripten::function("reflectComponentType", &reflectComponentType);
  emscripten::function("requireComponentType", &requireComponentType);
  emscripten::function("defineComponent", &defineComponent);
  emscripten::function("addComponent", &addComponentTo);
  emscripten::function("removeComponent", &removeComponentFrom);
  emscripten::function("disableComponent", &disableComponent);
  emscripten::function("readField", &readField);
  emscripten::function("writeFields", &writeFields);
  emscripten::function("editField", &editFieldAt);
  emscripten::function("automaticValue", &automaticValue);
}

}  // namespace orrery::bindings
