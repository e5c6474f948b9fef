#include "core/content/json.h"

#include <cstdlib>

using namespace orrery;

/// Whatever reads must read the same once it has been written.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const JsonDialect dialect : {JsonDialect::plain, JsonDialect::relaxed, JsonDialect::tiled}) {
    const auto value = parseJson(text, "a.json", dialect);
    if (!value) continue;
    const auto again = parseJson(writeJson(*value), "a.json");
    if (!again || *again != *value) std::abort();
  }
  return 0;
}
