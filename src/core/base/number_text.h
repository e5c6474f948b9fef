#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orrery {

/// As JSON has it: few digits, which read back as the same number.
std::string formatNumber(double number);

/// A finite decimal number that fills the whole text, less blanks around it.
std::optional<double> parseNumber(std::string_view text);

}  // namespace orrery
