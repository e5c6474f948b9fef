// All that scripts/build/bridge.ts writes TypeScript from.

#include <cstddef>
#include "modules/editing/editing.h"

namespace orrery {
namespace {

Value numbers(std::initializer_list<Member> members) { return Value::object(members); }

template <class Enum>
Member constant(const char* name, Enum value) {
  return {name, static_cast<uint32_t>(value)};
}

Value names(std::span<const std::string_view> all) {
  Value list = Value::array();
  for (const std::string_view name : all) list.push(name);
  return list;
}

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): only a macro can name a member and find it
#define ORRERY_AT(Struct, member) {#member, offsetof(Struct, member)}

/// The structs that JavaScript reads directly, in bytes unless it says otherwise.
Value layouts() {
  constexpr size_t position = offsetof(Transform, position) / sizeof(double);
  constexpr size_t scale = offsetof(Transform, scale) / sizeof(double);
  Value all;
  all.append("NodeAt", numbers({ORRERY_AT(Node, id), ORRERY_AT(Node, slot), ORRERY_AT(Node, kind),
                                ORRERY_AT(Node, life), ORRERY_AT(Node, active), ORRERY_AT(Node, parent),
                                ORRERY_AT(Node, firstChild), ORRERY_AT(Node, next), ORRERY_AT(Node, layer),
                                ORRERY_AT(Node, firstRow), ORRERY_AT(Node, name)}));
  static_assert(offsetof(Row, stamp) == 0 && offsetof(Page, marks) == 0,
                "JavaScript adds no offset for these.");
  all.append("RowAt", numbers({ORRERY_AT(Row, type),
                               ORRERY_AT(Row, flags),
                               ORRERY_AT(Row, placeInPage),
                               ORRERY_AT(Row, owner),
                               ORRERY_AT(Row, next),
                               {"data", sizeof(Row)}}));
  all.append("PageAt", numbers({ORRERY_AT(Page, anyMarks), ORRERY_AT(Page, number), {"rows", sizeof(Page)}}));
  all.append("BatchAt", numbers({ORRERY_AT(Batch, kind), ORRERY_AT(Batch, hook), ORRERY_AT(Batch, count),
                                 ORRERY_AT(Batch, rows), ORRERY_AT(Batch, dt)}));
  // In doubles.
  all.append("TransformAt", numbers({{"x", position},
                                     {"y", position + 1},
                                     {"rotation", offsetof(Transform, rotation) / sizeof(double)},
                                     {"scaleX", scale},
                                     {"scaleY", scale + 1},
                                     {"z", offsetof(Transform, z) / sizeof(double)}}));
  return all;
}

Value enums() {
  Value all;
  all.append("nodeKinds", names(nodeKindNames));
  all.append("hookNames", names(hookNames));
  all.append("Life", numbers({constant("alive", Life::alive), constant("dying", Life::dying),
                              constant("dead", Life::dead)}));
  all.append("RowFlag", numbers({{"running", Row::running},
                                 {"started", Row::started},
                                 {"due", Row::running | Row::started},
                                 {"removed", Row::removed},
                                 {"disabled", Row::disabled},
                                 {"loaded", Row::loaded},
                                 {"onEntity", Row::onEntity}}));
  all.append("Page", numbers({{"rowCount", Page::rowCount}}));
  all.append("BatchKind", numbers({constant("done", Batch::Kind::done), constant("hooks", Batch::Kind::hooks),
                                   constant("screenUpdate", Batch::Kind::screenUpdate),
                                   constant("request", Batch::Kind::request)}));
  all.append("CallFlag",
             numbers({constant("failed", CallFlag::failed), constant("assets", CallFlag::assets)}));
  return all;
}

Value reflectModule(const Module& module) {
  Value entry = Value::object({{"option", module.option}});
  Value& functions = entry.append("functions", Value::array());
  for (const Function& each : module.functions) {
    Value& added = functions.push(
        Value::object({{"name", each.name}, {"parameters", each.parameters}, {"letters", each.letters}}));
    if (each.change != nullptr) added.append("change", each.change);
  }
  Value& components = entry.append("components", Value::array());
  for (const ComponentEntry& component : module.components) {
    Value& methods =
        components.push(Value::object({{"name", component.name}})).append("methods", Value::array());
    for (const Method& method : component.methods) methods.push(method.reflect());
  }
  Value& readers = entry.append("readers", Value::array());
  for (const auto& [name, reader] : module.readers) readers.push(name);
  Value& options = entry.append("gameOptions", Value::array());
  for (const auto& [field, byDefault] : module.gameOptions) options.push(reflectField(field));
  return entry;
}

Value reflectBridge() {
  Value constants = layouts();
  constants.merge(enums());
  Value modules = Value::array();
  for (const Module& module : linkedModules()) {
    modules.push(reflectModule(module));
    for (const auto& [name, values] : module.shared) constants.append(name, values);
  }
  return Value::object({{"constants", std::move(constants)}, {"modules", std::move(modules)}});
}

}  // namespace

void addReflection(Module& module) { module.function<&reflectBridge>("reflectBridge"); }

}  // namespace orrery
