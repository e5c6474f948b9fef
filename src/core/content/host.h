#pragma once

#include <string>

#include "core/schema/value.h"

namespace orrery {

/// Takes a question as JSON, and gives the answer as JSON. The bindings set it.
inline std::string (*hostAnswer)(const std::string& question) = nullptr;

/// Asks for what only the host knows, such as Unicode's tables or the width of a text. `question` is a topic
/// of web/runtime/answers.ts and then its arguments. No code of the author's runs, and nothing is thrown. The
/// answer is null if the host has none.
Value askHost(std::initializer_list<Value> question);

}  // namespace orrery
