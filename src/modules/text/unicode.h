#pragma once

// Unicode's rules for text, from libraries in the host. All text is UTF-8, and all offsets are in bytes. A
// span is valid until the next call.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// Takes the first character off text that is not empty.
int32_t takeCodePoint(std::string_view& text);

/// The offsets at which a line may start, in order, and then the text's length. It is the same on every
/// machine.
std::span<const uint32_t> lineBreaksIn(std::string_view text);

/// The offset after each character as a reader counts them. Browsers may differ, so the simulation must not
/// ask.
std::vector<uint32_t> graphemeEndsIn(std::string_view text);

/// The embedding level of each byte, which is odd where the text runs from right to left. After those comes
/// the level of the first paragraph. It is empty if all the text runs from left to right.
std::span<const uint32_t> bidiLevelsIn(std::string_view text);

/// Takes the levels of a line's parts, and gives their indices from left to right.
std::vector<size_t> visualOrder(std::span<const uint32_t> levels);

/// A line's characters from left to right, for a font that is drawn glyph by glyph. `levels` has one for each
/// byte.
std::string visualText(std::string_view line, std::span<const uint32_t> levels);

}  // namespace orrery
