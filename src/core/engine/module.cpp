#include "core/engine/module.h"

namespace orrery {

Method& ComponentEntry::addMethod(Function function, const char* doc,
                                  std::initializer_list<Argument> arguments, bool changes) {
  return methods.emplace_back(concat(name, ".", function.name), function, doc, arguments, changes);
}

Function& Module::add(const Function& bound) { return functions.emplace_back(bound); }

}  // namespace orrery
