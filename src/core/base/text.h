#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/number_text.h"
#include "core/base/text_ref.h"

namespace orrery {

std::string joinPieces(std::initializer_list<TextPiece> pieces);

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
  return joinPieces({TextPiece(pieces)...});
}

/// In double quotes, and cut short if long, for a message.
std::string inQuotes(TextRef text);

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);

/// The non-empty words between any of `separators`.
std::vector<std::string_view> split(TextRef text, TextRef separators);

/// ` Did you mean "Mine"?` for the candidate nearest to `name`, or nothing if none is near.
std::string suggestion(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace orrery
