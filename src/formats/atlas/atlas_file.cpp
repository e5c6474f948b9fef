#include "formats/atlas/atlas_file.h"

#include <algorithm>

#include "core/base/path.h"
#include "core/content/json.h"
#include "formats/atlas/aseprite_tags.h"
#include "formats/atlas/atlas_frames.h"
#include "formats/atlas/numbered_frames.h"

namespace orrery {
namespace {

constexpr size_t maxSheets = 256;
constexpr size_t maxFramesInClips = 1'000'000;

void addSheets(const AtlasNode& root, std::vector<Sheet>& sheets) {
  const auto add = [&](const AtlasNode& page, const AtlasNode& naming) {
    const Value& image = naming.value()["image"];
    sheets.push_back({root.source().file, &root.value(), &page.value(), naming.text("image"),
                      image.isNull() ? page.place() : page.with(image, "").place()});
    page.limit(static_cast<double>(sheets.size()), maxSheets, "images");
  };
  const auto textures = root.list("textures");
  for (size_t i = 0; i < textures.size() && !root.failed(); ++i) {
    const AtlasNode page = root.with(textures[i], concat("Texture ", i));
    add(page, page);
  }
  if (!textures.empty()) return;
  const Value& frames = root.value()["frames"];
  if (!isGrid(root) && !frames.isArray() && !frames.isObject()) {
    root.fail(R"( has no "frames", "textures" or "frameSize". Is this the right file?)");
  }
  add(root, isGrid(root) ? root : root.child("meta"));
}

class AtlasReader {
 public:
  Result<std::shared_ptr<Atlas>> read(std::span<const Sheet> sheets, std::span<const AssetId> images,
                                      const Assets& assets) {
    // A clip may name the frames of a later pack, so all frames come first.
    std::vector<size_t> firstFrames;
    for (size_t i = 0; i < sheets.size(); ++i) {
      firstFrames.push_back(atlas_->frames.size());
      const Frame whole = assets.find(images[i])->frame(0, 0).value_or(Frame{});
      readFrames(nodeOf(sheets[i], *sheets[i].page), {whole, assets.paths.path(images[i])}, atlas_->frames);
      if (sheets[i].root == sheets.front().root) atlas_->ownFrames = atlas_->frames.size();
    }
    firstFrames.push_back(atlas_->frames.size());
    if (atlas_->frames.empty()) nodeOf(sheets.front(), *sheets.front().root).fail(" has no frames.");
    for (int32_t number = 0; const AtlasFrame& frame : atlas_->frames) {
      atlas_->frameNumbers.try_emplace(frame.name, number++);
    }
    for (size_t i = 0, next = 0; i < sheets.size() && fault_; i = next) {
      while (next < sheets.size() && sheets[next].root == sheets[i].root) ++next;
      first_ = static_cast<int32_t>(firstFrames[i]);
      count_ = static_cast<int32_t>(firstFrames[next] - firstFrames[i]);
      readNamedParts(nodeOf(sheets[i], *sheets[i].root));
    }
    atlas_->clipsAreNumbered = atlas_->clips.empty();
    if (atlas_->clipsAreNumbered) {
      for (auto& [name, clip] : clipsByNumber(atlas_->frames))
        addClip(nodeOf(sheets.front(), *sheets.front().root), name, std::move(clip));
    }
    ORRERY_TRY(std::move(fault_));
    return atlas_;
  }

 private:
  AtlasNode nodeOf(const Sheet& sheet, const Value& value) {
    return {value, sheet.file, fault_, "The atlas"};
  }

  void readNamedParts(const AtlasNode& root) {
    const AtlasNode meta = root.child("meta");
    readTags(root, meta.list("frameTags"));
    for (const auto& [name, value] : root.child("animations").value().members()) {
      const AtlasNode node = root.with(value, concat("The animation ", inQuotes(name)));
      if (node.failed()) return;
      auto clip = readClip(value, {atlas_->frames.size(), &atlas_->frameNumbers}, node.source());
      if (clip) addClip(node, name, std::move(*clip));
      node.take(clip.takeStatus());
    }
    for (const Value& slice : meta.list("slices")) {
      readSlice(root.with(slice, concat("The slice ", slice["name"].describe())));
    }
  }

  /// Of two with one name, the first counts.
  void addClip(const AtlasNode& node, const std::string& name, Clip clip) {
    node.limit(static_cast<double>(framesInClips_ += clip.frames.size()), maxFramesInClips,
               "frames in its animations");
    const auto [added, isNew] = atlas_->clips.try_emplace(name);
    if (!isNew) return;
    added->second = std::move(clip);
    atlas_->clipNames.push_back(added->first);
  }

  void readTags(const AtlasNode& root, std::span<const Value> tags) {
    const auto tagAt = [&](size_t i) {
      return root.with(tags[i], concat("The tag ", tags[i]["name"].describe()));
    };
    std::vector<TagRange> ranges;
    for (size_t i = 0; i < tags.size(); ++i) {
      const AtlasNode tag = tagAt(i);
      ranges.push_back({tag.text("name"), tag.whole("from"), tag.whole("to")});
    }
    if (root.failed()) return;
    placeTags(ranges, std::span(atlas_->frames).subspan(first_, count_));
    for (size_t i = 0; i < tags.size(); ++i) {
      if (ranges[i].isExported) readTag(tagAt(i), ranges[i]);
    }
  }

  void readTag(const AtlasNode& tag, const TagRange& range) {
    // Aseprite's spellings, in the order of Direction.
    static constexpr std::array<std::string_view, 5> directions{"", "forward", "reverse", "pingpong",
                                                                "pingpong_reverse"};
    const int32_t from = range.from;
    const int32_t to = range.to;
    const int32_t repeat = tag.value()["repeat"] == Value("") ? 0 : tag.whole("repeat", 0);
    const std::string direction = lowerCase(trimmed(tag.text("direction")));
    const auto index = std::ranges::find(directions, direction) - directions.begin();
    if (index == std::ssize(directions)) {
      tag.fail(" has the direction ", inQuotes(direction),
               ", not forward, reverse, pingpong or pingpong_reverse.");
    }
    if (from > to || to >= count_) {
      tag.fail(" runs from frame ", from, " to ", to, ", but the frames are numbered from 0 to ", count_ - 1,
               R"(. Was it exported with "Ignore Empty"?)");
    }
    if (tag.failed()) return;
    addClip(tag, range.name,
            {.frames = framesBetween(first_ + from, first_ + to),
             .direction = std::max(static_cast<Direction>(index), Direction::forward),
             .repeat = repeat});
  }

  void readSlice(const AtlasNode& node) {
    Slice slice{node.text("name"), node.text("data"), {}};
    for (const Value& value : node.list("keys")) {
      const AtlasNode key = node.with(value, std::string(node.source().owner));
      const int32_t frame = key.whole("frame", 0);
      Slice::Key read{.bounds = key.rect("bounds")};
      if (key.child("center")) read.borders = bordersAround(key.rect("center"), read.bounds.size());
      if (const auto pivot = key.vector("pivot"); pivot && !read.bounds.empty()) {
        read.pivot = Vec2{pivot->x / read.bounds.width, pivot->y / read.bounds.height};
      }
      // An export of some of the frames keeps the keys of all.
      if (frame >= count_) continue;
      read.frame = first_ + frame;
      if (!slice.keys.empty() && read.frame < slice.keys.back().frame) key.fail(" has keys out of order.");
      slice.keys.push_back(read);
    }
    if (!slice.keys.empty()) atlas_->slices.push_back(std::move(slice));
    node.limit(static_cast<double>(atlas_->slices.size()), maxFrames, "slices");
  }

  std::shared_ptr<Atlas> atlas_ = std::make_shared<Atlas>();
  Status fault_;
  size_t framesInClips_ = 0;
  /// The frames of the file being read, which its tags and slices count from 0.
  int32_t first_ = 0;
  int32_t count_ = 0;
};

}  // namespace

Result<std::vector<Sheet>> findSheets(const std::string& path, Sources& sources) {
  std::vector<Sheet> sheets;
  std::vector<std::pair<std::string, Place>> files{{path, {}}};
  Status fault;
  for (size_t i = 0; i < files.size() && fault; ++i) {
    const std::string file = files[i].first;
    auto parsed = sources.parsed.find(file);
    if (parsed == sources.parsed.end()) {
      const std::string* text = sources.text(file, files[i].second);
      if (text == nullptr) continue;
      ORRERY_ASSIGN(Value value, parseJson(*text, file));
      parsed = sources.parsed.emplace(file, std::move(value)).first;
    }
    const AtlasNode root(parsed->second, parsed->first, fault, "The atlas");
    addSheets(root, sheets);
    for (const Value& name : root.child("meta").list("related_multi_packs")) {
      const AtlasNode node = root.with(name, "A related pack");
      if (name.string().empty()) node.fail(" must be the name of a file, not ", name.describe(), ".");
      node.limit(static_cast<double>(files.size()), maxSheets, "related packs");
      if (node.failed()) break;
      std::string related = resolvePath(file, name.string());
      const auto isSame = [&](const auto& known) { return known.first == related; };
      if (std::ranges::none_of(files, isSame)) files.emplace_back(std::move(related), node.place());
    }
  }
  ORRERY_TRY(std::move(fault));
  return sheets;
}

Result<std::shared_ptr<Atlas>> readAtlas(std::span<const Sheet> sheets, std::span<const AssetId> images,
                                         const Assets& assets) {
  return AtlasReader().read(sheets, images, assets);
}

}  // namespace orrery
