#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orrery {

/// Formats a number for JSON, in few digits that read back as the same number.
std::string formatNumber(double number);

/// Parses text that holds one finite decimal number and nothing else but blanks around it.
std::optional<double> parseNumber(std::string_view text);

}  // namespace orrery
