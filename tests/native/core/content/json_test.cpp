#include "core/content/json.h"

#include <doctest/doctest.h>

#include "core/base/random.h"

using namespace orrery;

namespace {

constexpr std::string_view typed = R"({ // a "note"
  né: [Body, -1.5e1, true, "a\"b",], /**/ truer: {x: null},
})";

}  // namespace

TEST_CASE("bare words are text, and do not shift the lines and columns after them") {
  const auto root = parseJson(typed, "a.json", JsonDialect::relaxed);
  REQUIRE(root);
  CHECK(writeJson(*root) == R"({"né":["Body",-15,true,"a\"b"],"truer":{"x":null}})");
  std::vector<uint32_t> columns;
  for (const Value& item : (*root)["né"].items()) columns.push_back(item.position.column);
  CHECK(columns == std::vector<uint32_t>{8, 14, 22, 28});
  CHECK(((*root)["truer"].position.line == 2 && (*root)["truer"].position.column == 50));
  CHECK_FALSE(parseJson(typed, "a.json"));
}

TEST_CASE("a text that is cut off anywhere is a syntax error with a line") {
  for (size_t length = 0; length < typed.size(); ++length) {
    const auto root = parseJson(typed.substr(0, length), "a.json", JsonDialect::relaxed);
    REQUIRE_FALSE(root);
    CHECK((root.error().code == Code::syntax && root.error().place.position.line > 0));
  }
}

TEST_CASE("nesting has a limit") {
  const auto nested = [](size_t depth) {
    return parseJson(std::string(depth, '[') + std::string(depth, ']'), "");
  };
  CHECK(nested(maxJsonDepth));
  CHECK(nested(1'000'000).error().code == Code::limitExceeded);
}

TEST_CASE("every finite number reads back exactly") {
  Random random{1};
  for (int i = 0; i < 5000; ++i) {
    const auto number = std::bit_cast<double>(random.nextBits());
    if (std::isfinite(number)) REQUIRE(parseJson(writeJson(number), "")->number() == number);
  }
}
