#include "core/base/number_text.h"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

using namespace orrery;

TEST_CASE("numbers are written short") {
  CHECK(formatNumber(1) == "1");
  CHECK(formatNumber(-2.5) == "-2.5");
  CHECK(formatNumber(0.1) == "0.1");
  CHECK(formatNumber(4294967295) == "4294967295");
  CHECK(formatNumber(1e30) == "1e30");
  CHECK(formatNumber(-INFINITY) == "-Infinity");
}

TEST_CASE("only a whole, finite, decimal text is a number") {
  CHECK(parseNumber(" -1.5e2 ") == -150);
  CHECK(parseNumber("+007.") == 7);
  CHECK(parseNumber(".5E+1") == 5);
  CHECK(parseNumber("1e-99999999999999999999") == 0);
  CHECK(parseNumber("0e99999999999999999999") == 0);
  for (const char* text : {"", "1,5", "0x10", "inf", "nan", "1e999", "1.8e308", "9.9e308", "12px", "1 2", "-",
                           ".", "1e", "e1", "--1", "1.2.3"}) {
    CAPTURE(std::string(text));
    CHECK_FALSE(parseNumber(text));
  }
}

TEST_CASE("random numbers read back exactly, and random digits read as libc reads them") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 20000; ++round) {
    const auto number = std::bit_cast<double>(random());
    if (std::isfinite(number)) REQUIRE(parseNumber(formatNumber(number)) == number);
    const std::string text = std::to_string(random() >> (round % 64)) + "." +
                             std::to_string(random() >> (round % 61)) + "e" + std::to_string(round % 81 - 40);
    CAPTURE(text);
    REQUIRE(parseNumber(text) == std::strtod(text.c_str(), nullptr));
  }
}
