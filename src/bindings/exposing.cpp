// Gives embind every function and method of the modules that are linked.

#include <emscripten/bind.h>

#include "core/content/host.h"
#include "core/engine/module.h"

namespace orrery {

EMSCRIPTEN_BINDINGS(orrery) {
  hostAnswer = [](const std::string& question) {
    return emscripten::val::module_property("answer")(question).as<std::string>();
  };
  for (const Module& module : linkedModules()) {
    for (const Function& function : module.functions) function.expose(function.name, function.call);
    for (const ComponentEntry& component : module.components) {
      for (const Method& method : component.methods)
        method.function.expose(method.fullName.c_str(), method.function.call);
    }
  }
}

}  // namespace orrery
