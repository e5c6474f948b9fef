#include "core/engine/module.h"

namespace orrery {

Method& ComponentEntry::addMethod(Function function, const char* doc,
                                  std::initializer_list<Argument> arguments, bool changes) {
  return methods.emplace_back(concat(name, ".", function.name), function, doc, arguments, changes);
}

Function& Module::add(const Function& bound) { return functions.emplace_back(bound); }

Value nameList(std::string_view names, std::string_view separators) {
  Value list = Value::array();
  for (const std::string_view name : split(names, separators)) list.push(name);
  return list;
}

}  // namespace orrery
