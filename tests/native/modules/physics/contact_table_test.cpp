#include "modules/physics/contacts/contact_table.h"

#include <doctest/doctest.h>

#include <random>
#include <set>

using namespace orrery;

TEST_CASE("the table of touches holds what a set does as it grows and shrinks, and gives its room back") {
  std::mt19937 random(1);
  ContactTable table;
  std::set<uint64_t> expected;
  for (const unsigned addsInTen : {9, 5, 0}) {
    for (int round = 0; round < 20000; ++round) {
      const uint64_t key = uint64_t{random() % 30} << 32 | random() % 30;
      const TrackedContact* found = table.find(key);
      REQUIRE((found != nullptr) == expected.contains(key));
      if (found != nullptr) REQUIRE(found->start->hardest == static_cast<double>(key));
      if (random() % 10 < addsInTen) {
        table.add(key).start->hardest = static_cast<double>(key);
        expected.insert(key);
      } else {
        table.erase(key);
        expected.erase(key);
      }
    }
  }
  REQUIRE(expected.empty());
  CHECK(table.slots().size() == 16);
}
