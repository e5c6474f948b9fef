#include "formats/atlas/numbered_frames.h"

#include <algorithm>
#include <map>

namespace orrery {
namespace {

constexpr std::string_view digits = "0123456789";

struct NumberedName {
  std::string_view clip;
  double number;
};

std::optional<NumberedName> splitNumber(std::string_view name) {
  const size_t dot = name.rfind('.');
  const bool hasExtension = dot != std::string_view::npos && name.size() - dot > 3 &&
                            name.find_first_of(digits, dot) == std::string_view::npos;
  if (hasExtension) name = name.substr(0, dot);
  size_t start = name.find_last_not_of(digits) + 1;
  if (start == 0 || start == name.size()) return {};
  // Adobe Animate adds four digits to a name that may end in a number itself, as in "attack20001".
  if (name.size() - start > 4 && name[start] != '0') start = name.size() - 4;
  const bool isSeparated = std::string_view(" _./-").find(name[start - 1]) != std::string_view::npos;
  const std::string_view clip = name.substr(0, isSeparated ? start - 1 : start);
  if (clip.empty()) return {};
  double number = 0;
  for (const char digit : name.substr(start)) number = number * 10 + (digit - '0');
  return NumberedName{clip, number};
}

}  // namespace

std::vector<std::pair<std::string, Clip>> clipsByNumber(std::span<const AtlasFrame> frames) {
  std::vector<std::pair<std::string, Clip>> clips;
  std::map<std::string_view, size_t> places;
  std::vector<double> numbers(frames.size());
  for (size_t i = 0; i < frames.size(); ++i) {
    const auto name = splitNumber(frames[i].name);
    if (!name) continue;
    numbers[i] = name->number;
    const auto [place, isNew] = places.try_emplace(name->clip, clips.size());
    if (isNew) clips.emplace_back(name->clip, Clip{});
    clips[place->second].second.frames.push_back(static_cast<int32_t>(i));
  }
  for (auto& [name, clip] : clips)
    std::ranges::sort(clip.frames, {}, [&](int32_t frame) { return std::pair(numbers[frame], frame); });
  return clips;
}

}  // namespace orrery
