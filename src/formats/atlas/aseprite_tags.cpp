#include "formats/atlas/aseprite_tags.h"

#include <algorithm>
#include <set>

namespace orrery {
namespace {

/// Neighbouring frames whose names differ only in their number.
struct FrameRun {
  std::string_view stem;
  int32_t first = 0;
  int32_t count = 0;
};

std::string_view stemOf(std::string_view name) {
  for (const std::string_view extension : {".aseprite", ".ase", ".png", ".gif"}) {
    if (name.ends_with(extension)) name.remove_suffix(extension.size());
  }
  const size_t last = name.find_last_not_of("0123456789");
  return last != std::string_view::npos && name[last] == ' ' ? name.substr(0, last) : name;
}

std::vector<FrameRun> runsOf(std::span<const AtlasFrame> frames) {
  std::vector<FrameRun> runs;
  for (int32_t number = 0; const AtlasFrame& frame : frames) {
    const std::string_view stem = stemOf(frame.name);
    if (runs.empty() || runs.back().stem != stem) runs.push_back({stem, number});
    runs.back().count++;
    number++;
  }
  return runs;
}

/// For a sheet that is split by tags, or holds only some. False if it is not one.
bool placeByName(std::span<TagRange> tags, std::span<const FrameRun> runs) {
  std::map<std::string_view, FrameRun> byTag;
  for (const FrameRun& run : runs) {
    const size_t mark = run.stem.find(" #");
    if (mark != std::string_view::npos) byTag.emplace(run.stem.substr(mark + 2), run);
  }
  if (std::ranges::none_of(tags, [&](const TagRange& tag) { return byTag.contains(tag.name); })) return false;
  // If the sheet was not split, a frame is only named after its innermost tag, and the numbers are right.
  const auto isInPlace = [&](const TagRange& tag) {
    const auto found = byTag.find(tag.name);
    return tag.to < runs.back().first + runs.back().count &&
           (found == byTag.end() ||
            (found->second.first >= tag.from && found->second.first + found->second.count - 1 <= tag.to));
  };
  if (std::ranges::all_of(tags, isInPlace)) return true;
  for (TagRange& tag : tags) {
    const auto found = byTag.find(tag.name);
    tag.isExported = found != byTag.end();
    if (!tag.isExported) continue;
    tag.from = found->second.first;
    tag.to = tag.from + found->second.count - 1;
  }
  return true;
}

/// For a sheet of several sprites. The file lists their tags one sprite after the other, and within each by
/// their first frame, the longest first. So a tag that is out of that order, or does not fit, is the next's.
void placeBySprite(std::span<TagRange> tags, std::vector<FrameRun> runs) {
  // A sheet that is split by layers has each sprite's frames several times.
  for (FrameRun& run : runs) run.stem = run.stem.substr(0, run.stem.find(" ("));
  runs.erase(std::ranges::unique(runs, {}, &FrameRun::stem).begin(), runs.end());
  std::set<std::string_view> names;
  for (const TagRange& tag : tags) names.insert(tag.name);
  // Frames that are named after their tags are not sprites.
  if (std::ranges::any_of(runs, [&](const FrameRun& run) { return names.contains(run.stem); })) return;

  // The most frames of any sprite after each, which spares a search that would find none.
  std::vector<int32_t> longestAfter(runs.size());
  for (size_t i = runs.size() - 1; i > 0; --i) longestAfter[i - 1] = std::max(longestAfter[i], runs[i].count);

  std::vector<int32_t> offsets;
  auto sprite = runs.begin();
  for (const TagRange* before = nullptr; const TagRange& tag : tags) {
    const bool isInOrder =
        before == nullptr || tag.from > before->from || (tag.from == before->from && tag.to < before->to);
    const auto fits = [&](const FrameRun& run) { return tag.to < run.count; };
    if ((!isInOrder || !fits(*sprite)) && tag.to < longestAfter[sprite - runs.begin()])
      sprite = std::find_if(sprite + 1, runs.end(), fits);
    if (!fits(*sprite) || tag.from > tag.to) return;
    offsets.push_back(sprite->first);
    before = &tag;
  }
  for (size_t i = 0; i < tags.size(); ++i) {
    tags[i].from += offsets[i];
    tags[i].to += offsets[i];
  }
}

}  // namespace

void placeTags(std::span<TagRange> tags, std::span<const AtlasFrame> frames) {
  if (tags.empty() || frames.empty()) return;
  std::vector<FrameRun> runs = runsOf(frames);
  if (placeByName(tags, runs)) return;
  // Under a format of the artist's own, every name may differ.
  if (runs.size() < frames.size()) placeBySprite(tags, std::move(runs));
}

}  // namespace orrery
