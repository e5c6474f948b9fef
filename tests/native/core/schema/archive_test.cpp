#include "core/schema/archive.h"

#include <doctest/doctest.h>

using namespace orrery;

TEST_CASE("an archive gives back numbers, text, lists and values in place of what was there") {
  double number = 2.5;
  std::string text = "caret";
  std::vector<uint16_t> list{3, 1, 4};
  Value value = Value::object({{"keys", Value::array()}, {"muted", true}, {"language", "fr"}, {"none", {}}});
  Archive written(0);
  written(number, text, list, value);

  number = 0;
  text = "a text that is longer than the first";
  list = {9};
  value = 7.0;
  Archive read(std::move(written.bytes()));
  read(number, text, list, value);
  CHECK(number == 2.5);
  CHECK(text == "caret");
  CHECK(list == std::vector<uint16_t>{3, 1, 4});
  CHECK(value.members().size() == 4);
  CHECK(value["keys"].kind() == Value::Kind::array);
  CHECK(value["muted"].boolean());
  CHECK(value["language"].string() == "fr");
  CHECK(value["none"].isNull());
}

TEST_CASE("an archive that is read knows which parts were written") {
  Archive written(static_cast<uint8_t>(Archive::Part::choices));
  const Archive read(std::move(written.bytes()));
  CHECK(read.has(Archive::Part::choices));
  CHECK_FALSE(read.has(Archive::Part::picture));
}
