#include "modules/ui/text/markup.h"

#include <doctest/doctest.h>

using namespace orrery;
using namespace orrery::ui;

TEST_CASE("a closing tag brings back the style from before its opening one") {
  const auto spans = parseMarkup("a[b]b[size=2]c[icon=coin][/size]d[/b][[");
  REQUIRE(spans);
  const std::vector<Span> expected{
      {.text = "a"},
      {.text = "b", .style = {.bold = true}},
      {.text = "c", .style = {.scale = 2, .bold = true}},
      {.kind = Span::Kind::icon, .text = "coin", .style = {.scale = 2, .bold = true}},
      {.text = "d", .style = {.bold = true}},
      {.text = "["},
  };
  CHECK((*spans == expected));
}

TEST_CASE("markup that is cut off is accepted only where no tag is open") {
  constexpr std::string_view whole = "ab[wave]c[color=red]d[/color][/wave]e";
  std::vector<size_t> accepted;
  for (size_t length = 0; length <= whole.size(); ++length) {
    // A copy of its own size, so that the sanitizer sees a read past its end.
    const std::vector<char> cut(whole.begin(), whole.begin() + length);
    if (parseMarkup({cut.data(), cut.size()})) accepted.push_back(length);
  }
  CHECK((accepted == std::vector<size_t>{0, 1, 2, whole.size() - 1, whole.size()}));
}
