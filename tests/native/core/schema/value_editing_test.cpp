#include <doctest/doctest.h>

#include <algorithm>

#include "core/schema/value.h"

namespace orrery {
namespace {

TEST_CASE("a large object keeps the order of its members as they are put and erased") {
  Value object = Value::object();
  std::vector<std::pair<std::string, double>> model;
  for (uint64_t turn = 0; turn < 3000; ++turn) {
    const uint64_t roll = scramble(turn);
    const std::string key = concat("key ", roll % 150);
    const auto known = std::ranges::find(model, key, &std::pair<std::string, double>::first);
    const auto number = static_cast<double>(turn);
    // It grows and shrinks by turns.
    if ((roll >> 32) % 10 < (turn / 500 % 2 == 0 ? 2 : 9)) {
      object.erase(key);
      if (known != model.end()) model.erase(known);
    } else {
      object.put(key, number);
      (known != model.end() ? *known : model.emplace_back(key, 0)).second = number;
    }
    if (turn % 97 != 0) continue;
    Value expected = Value::object();
    for (const auto& [name, value] : model) expected.append(name, value);
    REQUIRE(Value(object) == expected);
  }
}

TEST_CASE("erasing a repeated key erases it wherever it stands") {
  for (const int others : {1, 100}) {
    Value object = Value::object({{"twice", 1}});
    for (int i = 0; i < others; ++i) object.append(concat(i), i);
    object.append("twice", 2);
    CHECK(object.lookUp("twice")->number() == 2);
    object.erase("twice");
    CHECK(object.find("twice") == nullptr);
    CHECK(object.members().size() == static_cast<size_t>(others));
  }
}

TEST_CASE("a splice counts from the first item that is left") {
  Value list = Value::array({1, 2, 3, 4, 5, 6});
  Value added = Value::array({"a", "b", "c"});
  list.splice(0, 2, {});
  list.splice(1, 1, added.items());
  list.push(7);
  CHECK(list == Value::array({3, "a", "b", "c", 5, 6, 7}));
  list.splice(2, 3, {});
  list.splice(0, 3, {});
  CHECK(list == Value::array({7}));
}

}  // namespace
}  // namespace orrery
