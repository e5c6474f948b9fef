#include "core/base/color.h"

#include <doctest/doctest.h>

using namespace orrery;

TEST_CASE("colours are read in CSS notation") {
  const auto canonical = [](const char* text) {
    return formatColor(parseColor(text).value_or(Color{1, 2, 3, 4}));
  };
  CHECK(canonical("#F80") == "#ff8800");
  CHECK(canonical("#f808") == "#ff880088");
  CHECK(canonical(" RebeccaPurple ") == "#663399");
  CHECK(canonical("red") == "#ff0000");
  CHECK(canonical("transparent") == "#00000000");
  CHECK(canonical("rgb(255 0 51 / 20%)") == "#ff003333");
  CHECK(canonical("hsl(-240deg, 100%, 25%)") == "#008000");
  for (const char* text : {"", "#12345", "#ggg", "re", "rgb(1, 2)", "lab(1 2 3)", "red#ff0000"})
    CHECK_FALSE(parseColor(text));
}
