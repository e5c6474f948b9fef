#include "core/input/codes.h"

#include <algorithm>
#include <vector>

namespace orrery::codes {
namespace {

constexpr std::string_view namedKeys =
    "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace Delete Insert Home End PageUp "
    "PageDown "
    "ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight CapsLock ContextMenu "
    "Backquote Backslash BracketLeft BracketRight Comma Equal Minus Period Quote Semicolon Slash "
    "IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Lang1 Lang2 Help Fn PrintScreen ScrollLock "
    "Pause "
    "NumLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEnter "
    "NumpadEqual "
    "BrowserBack BrowserForward MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious "
    "AudioVolumeUp AudioVolumeDown AudioVolumeMute "
    "MouseLeft MouseMiddle MouseRight MouseBack MouseForward";

constexpr std::string_view padControls =
    "A B X Y L1 R1 L2 R2 Select Start L3 R3 Up Down Left Right Home "
    "LeftStickLeft LeftStickRight LeftStickUp LeftStickDown "
    "RightStickLeft RightStickRight RightStickUp RightStickDown";

std::vector<std::string> listNames() {
  std::vector<std::string> list;
  const auto add = [&](std::string_view prefix, std::string_view words) {
    for (const std::string_view word : split(words, " ")) list.push_back(concat(prefix, word));
  };
  add("", namedKeys);
  add("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z");
  for (const char* row : {"Digit", "Numpad"}) add(row, "0 1 2 3 4 5 6 7 8 9");
  for (int number = 1; number <= 24; ++number) list.push_back(concat("F", number));
  // A key's index is its channel, so add new keys here, at the end.
  list.resize(channels::keyCount);

  add("", "Shift Control Alt Meta WheelLeft WheelRight WheelUp WheelDown");
  add("Pad", padControls);
  for (uint32_t pad = 1; pad <= channels::padCount; ++pad) add(concat("Pad", pad), padControls);
  return list;
}

}  // namespace

std::span<const std::string> names() {
  static const std::vector<std::string> list = listNames();
  return list;
}

Result<uint32_t> named(std::string_view name) {
  const auto all = names();
  const auto found = std::ranges::find(all, name == "Ctrl" ? "Control" : name);
  if (found != all.end() && !name.empty()) return static_cast<uint32_t>(found - all.begin());
  // People write "a", "1" and "Left" for "KeyA", "Digit1" and "ArrowLeft".
  std::string_view meant = name;
  for (const char* prefix : {"Key", "Digit", "Arrow"}) {
    const auto same = std::ranges::find(all, lowerCase(concat(prefix, name)), lowerCase);
    if (same != all.end()) meant = *same;
  }
  std::vector<std::string_view> candidates(all.begin(), all.end());
  std::erase(candidates, "");
  return fail(Code::unknownName, inQuotes(name), " is not the code of a key or button.",
              suggestion(meant, candidates));
}

}  // namespace orrery::codes
