#include "core/base/text.h"

#include <doctest/doctest.h>

#include <array>

using namespace orrery;

TEST_CASE("concat joins literals at any address, strings, views and numbers") {
  const std::string owned("a\0b", 3);
  const char* literal = "wxyz";
  CHECK(concat(owned, std::string_view("cde").substr(1), 1, 0.5F) == owned + "de10.5");
  CHECK(concat(literal, literal + 1, literal + 2, literal + 3) == "wxyzxyzyzz");
}

TEST_CASE("a suggestion is offered for a slip, and not for another word") {
  constexpr std::array<std::string_view, 3> names{"Mine", "Bomb", "gravityScale"};
  CHECK(suggestion("Mien", names) == " Did you mean \"Mine\"?");
  CHECK(suggestion("gravity_scale", names) == " Did you mean \"gravityScale\"?");
  CHECK(suggestion("Hero", names).empty());
}

TEST_CASE("a long text is cut between characters") {
  CHECK(inQuotes(std::string(79, 'a') + "éé") == "\"" + std::string(79, 'a') + "…\"");
}
