#include "formats/tiled/tilesets.h"

#include "core/base/path.h"
#include "formats/tiled/object_geometry.h"
#include "formats/tiled/properties.h"
#include "formats/tiled/wang_sets.h"

namespace orrery::tiled {
namespace {

constexpr Gid highestGid = turned120 - 2;

void cutSheet(const Element& element, const Frame& sheet, Tileset& tileset) {
  tileset.image = sheet.image;
  tileset.tileSize = {element.whole("tilewidth", {}, 1, maxTileSide) + 0.0,
                      element.whole("tileheight", {}, 1, maxTileSide) + 0.0};
  tileset.margin = element.whole("margin", 0, 0, maxTileSide);
  tileset.spacing = element.whole("spacing", 0, 0, maxTileSide);
  // The saved size and number of columns go stale when the image is edited.
  const auto fitting = [&](double room, double side) {
    return std::max(0.0, std::floor((room - tileset.margin + tileset.spacing) / (side + tileset.spacing)));
  };
  const double columns = fitting(sheet.size.x, tileset.tileSize.x);
  tileset.columns = static_cast<uint32_t>(columns);
  tileset.count = static_cast<uint32_t>(
      std::min<double>(columns * fitting(sheet.size.y, tileset.tileSize.y), highestGid));
}

void readOwnImage(const Element& element, Tile& tile) {
  const auto image = readImage(element);
  if (!image) return;
  const Vec2 corner{element.number("x", 0, 0), element.number("y", 0, 0)};
  const Vec2 room = image->size - corner;
  const Vec2 size{element.number("width", 0, 0), element.number("height", 0, 0)};
  tile.source = {corner.x, corner.y, size.x > 0 ? std::min(size.x, room.x) : room.x,
                 size.y > 0 ? std::min(size.y, room.y) : room.y};
  if (tile.source.empty()) {
    element.fail("x", "This tile lies outside its image, which is ", image->size.x, "×", image->size.y,
                 " pixels.");
  } else {
    tile.image = image->image;
  }
}

/// Shapes in an isometric tileset run along its grid, which stands at the bottom of the picture.
void readShapes(const Element& element, const Element& gridElement, double pictureHeight, Tile& tile) {
  MapGrid grid;
  Vec2 shift;
  if (gridElement["orientation"].string() == "isometric") {
    grid = {Orientation::isometric,
            {gridElement.number("width", 1, 1), gridElement.number("height", 1, 1)},
            1,
            1};
    shift.y = pictureHeight - grid.tileSize.y;
  }
  for (const Element& object : element.child("objectgroup").children("object", "objects")) {
    const SavedObject saved(object);
    const ObjectGeometry geometry = saved.geometry(grid);
    auto shape = outlineOf(geometry);
    if (!shape) continue;
    for (Vec2& point : shape->points) point = geometry.position + shift + rotated(point, geometry.rotation);
    const std::string ownClass = object.className();
    const auto defaults = defaultsFor(object, "object", ownClass.empty() ? saved.base.className() : ownClass);
    shape->oneWay = flagOf(valuesOf(defaults), "oneWay", tile.oneWay);
    for (const Element& giver : {saved.base, saved.own})
      shape->oneWay = flagOf(valuesOf(readProperties(giver)), "oneWay", shape->oneWay);
    tile.shapes.push_back(std::move(*shape));
  }
}

/// JSON from before Tiled 1.2 has tiles in objects, by their ids.
uint32_t idOfKey(const Element& holder, const Member& member) {
  const auto id = parseNumber(member.key);
  if (id && *id >= 0 && *id <= highestGid && *id == std::floor(*id)) return static_cast<uint32_t>(*id);
  holder.with(member.value).fail("?", "A tile's id must be a whole number, not ", inQuotes(member.key), ".");
  return 0;
}

std::map<uint32_t, Tilesets::TileSource> listTiles(const Element& tileset) {
  std::map<uint32_t, Tilesets::TileSource> tiles;
  if (tileset.isXml() || !tileset["tiles"].isObject()) {
    for (const Element& tile : tileset.children("tile", "tiles"))
      tiles[tile.whole("id", {}, 0, highestGid)] = {tile, readProperties(tile)};
  } else {
    for (const Member& member : tileset["tiles"].members())
      tiles[idOfKey(tileset, member)].element = tileset.with(member.value);
  }
  std::map<uint32_t, Tilesets::TileSource> types;
  for (const Member& member : tileset["tilepropertytypes"].members())
    types[idOfKey(tileset, member)].element = tileset.with(member.value);
  for (const Member& member : tileset["tileproperties"].members()) {
    const uint32_t id = idOfKey(tileset, member);
    const Element values = tileset.with(member.value);
    tiles[id].properties = readProperties(values, member.value, types[id].element.value());
  }
  return tiles;
}

}  // namespace

std::optional<Frame> readImage(const Element& owner) {
  const Element image = owner.isXml() ? owner.child("image") : owner;
  const std::string_view key = owner.isXml() ? "source" : "image";
  std::string path = image.text(key);
  if (const Element data = image.child("data"); path.empty() && data) {
    path = "data:image/png;base64,";
    for (const std::string_view line : split(data[""].string(), " \t\r\n")) path += line;
  }
  if (path.empty() || owner.reading().failed()) return {};
  path = resolvePath(owner.file(), path);
  if (const auto colorKey = image.color(owner.isXml() ? "trans" : "transparentcolor", false))
    path += concat("#key=", formatColor(*colorKey).substr(1, 6));
  return owner.reading().sources.image(path, image.place(key));
}

Gid readGid(const Element& object) {
  // Some tools write gids as signed numbers.
  const double gid = object.number("gid", 0, INT32_MIN, UINT32_MAX);
  if (gid != std::floor(gid)) object.fail("gid", "gid must be a whole number, not ", gid, ".");
  return static_cast<Gid>(static_cast<int64_t>(gid));
}

Tilesets::Tilesets(TiledMap& map, const Element& root) : map_(map), reading_(root.reading()) {
  for (const Element& reference : root.children("tileset", "tilesets")) {
    if (!reading_.failed()) add(reference, reference.whole("firstgid", {}, 1, highestGid));
  }
  firstAdopted_ = firstUnusedGid();
}

size_t Tilesets::add(const Element& reference, Gid firstGid) {
  reference.limit(static_cast<double>(entries_.size() + 1), maxTilesets, "tilesets");
  Tileset tileset{.firstGid = firstGid};
  Entry entry{.path = resolvePath(reference.file(), reference.text("source"))};
  const Element element =
      entry.path.empty() ? reference : reading_.open(entry.path, "tileset", reference.place("source"));
  reading_.reuse(element, reference);
  if (element && !reading_.failed()) read(element, tileset, entry);
  for (const auto& [id, tile] : entry.tiles) hasBrokenFrames_ = hasBrokenFrames_ || tile.brokenFrame;

  size_t index = entries_.size();
  map_.tilesets.push_back(std::move(tileset));
  entries_.push_back(std::move(entry));
  for (; index > 0 && map_.tilesets[index - 1].firstGid > firstGid; --index) {
    std::swap(map_.tilesets[index - 1], map_.tilesets[index]);
    std::swap(entries_[index - 1], entries_[index]);
  }
  return index;
}

void Tilesets::read(const Element& element, Tileset& tileset, Entry& entry) const {
  tileset.name = element.text("name");
  tileset.offset = element.child("tileoffset").vector("x", "y");
  tileset.fitsGrid = element.choice("tilerendersize", "tile\ngrid") == 1;
  tileset.keepsAspect = element.choice("fillmode", "stretch\npreserve-aspect-fit") == 1;
  const size_t alignment = element.choice(
      "objectalignment",
      "unspecified\ntopleft\ntop\ntopright\nleft\ncenter\nright\nbottomleft\nbottom\nbottomright");
  const size_t usual = map_.grid.orientation == Orientation::isometric ? 7 : 6;
  const auto [row, column] = std::div(static_cast<int>(alignment == 0 ? usual : alignment - 1), 3);
  entry.alignment = {column / 2.0, row / 2.0};
  if (const auto sheet = readImage(element)) cutSheet(element, *sheet, tileset);

  entry.tiles = listTiles(element);
  const Element grid = element.child("grid");
  for (const auto& [id, source] : entry.tiles) {
    Tile& tile = tileset.tiles[id];
    tile.className = source.element.className();
    tile.properties = valuesOver(defaultsFor(source.element, "tile", tile.className), source.properties);
    tile.oneWay = flagOf(tile.properties, "oneWay");
    readOwnImage(source.element, tile);
    readShapes(source.element, grid, id < tileset.count ? tileset.tileSize.y : tile.source.height, tile);
  }
  for (auto& [id, source] : entry.tiles) {
    auto& steps = tileset.tiles[id].animation;
    const Element list = element.isXml() ? source.element.child("animation") : source.element;
    for (const Element& frame : list.children("frame", "animation")) {
      const auto shown = static_cast<uint32_t>(frame.whole("tileid", {}, 0, highestGid));
      steps.push_back({shown, (steps.empty() ? 0 : steps.back().end) + frame.number("duration", 0, 0)});
      if (!tileset.picture(shown)) source.brokenFrame = frame;
    }
  }
  readWangSets(element, tileset);
}

Gid Tilesets::firstUnusedGid() const {
  if (map_.tilesets.empty()) return 1;
  const Tileset& last = map_.tilesets.back();
  const uint32_t span = std::max(last.count, last.tiles.empty() ? 1 : last.tiles.rbegin()->first + 1);
  return std::min(last.firstGid + span, highestGid + 1);
}

bool Tilesets::allows(Gid gid) const {
  if (withoutFlags(gid) >= firstAdopted_ || !map_.hasTile(gid)) return false;
  const TileSource* source = hasBrokenFrames_ ? sourceOf(gid) : nullptr;
  return source == nullptr || !source->brokenFrame;
}

void Tilesets::refuse(Gid gid, const Place& place, std::string_view user) const {
  gid = withoutFlags(gid);
  if (const TileSource* source = sourceOf(gid); source != nullptr && source->brokenFrame) {
    source->brokenFrame.fail("tileid", "This frame shows tile ", source->brokenFrame.text("tileid"),
                             ", which its tileset does not have.");
  }
  const Tileset* tileset = map_.tilesetOf(std::min(gid, firstAdopted_ - 1));
  std::string reason = "no tileset has it";
  if (tileset != nullptr) {
    reason = concat("the tileset ", inQuotes(tileset->name), " has no tile ", gid - tileset->firstGid);
    if (tileset->image != AssetId::none) reason += concat(": its image holds ", tileset->count);
  }
  reading_.fail(failAt(place, Code::invalidMap, user, " has the gid ", gid, ", but ", reason, "."));
}

Gid Tilesets::adopt(const Element& templateFile, Gid gid) {
  const Element reference = templateFile.child("tileset");
  const std::string path = resolvePath(templateFile.file(), reference.text("source"));
  if (path.empty()) {
    templateFile.fail("tileset", "This template has a gid, but names no tileset file.");
    return 0;
  }
  size_t index = std::ranges::find(entries_, path, &Entry::path) - entries_.begin();
  if (index == entries_.size()) index = add(reference, firstUnusedGid());
  const Tileset& tileset = map_.tilesets[index];
  const uint32_t id = withoutFlags(gid) - reference.whole("firstgid", 1, 1, highestGid);
  const Gid adopted = tileset.firstGid + id;
  if (id <= highestGid && map_.tilesetOf(adopted) == &tileset && tileset.picture(id) && adopted <= highestGid)
    return adopted | (gid - withoutFlags(gid));
  if (reading_.complete()) {
    templateFile.child("object").fail("gid", "This template has the gid ", withoutFlags(gid),
                                      ", but the tileset ", inQuotes(tileset.name), " has no such tile.");
  }
  return 0;
}

const Tilesets::TileSource* Tilesets::sourceOf(Gid gid) const {
  const Tileset* tileset = map_.tilesetOf(gid);
  if (tileset == nullptr) return nullptr;
  const auto& tiles = entryOf(gid).tiles;
  const auto found = tiles.find(withoutFlags(gid) - tileset->firstGid);
  return found == tiles.end() ? nullptr : &found->second;
}

Vec2 Tilesets::alignmentOf(Gid gid) const { return entryOf(gid).alignment; }

}  // namespace orrery::tiled
