// These use RapidJSON's routines, which are linked anyway. libc's printf and strtod would add 9 kB to the
// download.

#include "core/base/number_text.h"

#include <rapidjson/internal/dtoa.h>
#include <rapidjson/internal/strtod.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"

namespace orrery {
namespace {

/// Larger than any exponent that the digits could offset, and far from overflowing an int.
constexpr size_t mostDigits = 100'000'000;

bool takeOneOf(std::string_view& text, std::string_view characters) {
  const bool found = !text.empty() && characters.find(text.front()) != std::string_view::npos;
  if (found) text.remove_prefix(1);
  return found;
}

int takeSign(std::string_view& text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  takeOneOf(text, "+-");
  return sign;
}

std::string_view takeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// Exact below 2^53. A greater number never gives a result below 2^53.
double wholeNumberOf(std::string_view digits) {
  double value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

}  // namespace

std::string formatNumber(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  std::array<char, 32> characters{};
  std::string_view text(characters.data(), rapidjson::internal::dtoa(number, characters.data()));
  if (text.ends_with(".0")) text.remove_suffix(2);
  return std::string(text);
}

std::optional<double> parseNumber(std::string_view text) {
  text = trimmed(text);
  const int sign = takeSign(text);
  std::string digits(takeDigits(text));
  const size_t point = digits.size();
  if (takeOneOf(text, ".")) digits += takeDigits(text);
  int exponent = 0;
  if (takeOneOf(text, "eE")) {
    exponent = takeSign(text);
    const std::string_view power = takeDigits(text);
    if (power.empty()) return {};
    exponent *= static_cast<int>(std::min<double>(wholeNumberOf(power), 2 * mostDigits));
  }
  if (digits.empty() || digits.size() > mostDigits || !text.empty()) return {};
  const int scale = exponent - static_cast<int>(digits.size() - point);
  const double size = rapidjson::internal::StrtodFullPrecision(wholeNumberOf(digits), scale, digits.data(),
                                                               digits.size(), point, exponent);
  return std::isfinite(size) ? std::optional(sign * size) : std::nullopt;
}

}  // namespace orrery
