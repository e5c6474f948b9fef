#include "core/content/host.h"

#include "core/content/json.h"

namespace orrery {

Value askHost(std::initializer_list<Value> question) {
  if (hostAnswer == nullptr) return {};
  auto answer = parseJson(hostAnswer(writeJson(Value::array(question))), {}, JsonDialect::generated);
  return answer ? std::move(*answer) : Value();
}

}  // namespace orrery
