#include "modules/maps/terrain_sheets.h"

namespace orrery {
namespace {

constexpr Field wholeKey{.type = FieldType::integer};

constexpr std::array sheetFields{
    requiredKey("kind", Field{.type = FieldType::enumeration}.oneOf("blob\nedge\ncorner"), R"("blob")",
                "blob has 47 tiles, and the others 16."),
    optionalKey("first", wholeKey.range(1, turned120 >> 1), "1",
                "The number of its first tile; by default 1."),
    optionalKey("columns", wholeKey.range(1, 4096), "4",
                "The width of its block of tiles, if that is narrower than the image."),
    optionalKey("masks", Field{}.listOf(FieldType::integer).range(-1, 255).items(1, 255), "[0]",
                "For a sheet in another order: the mask of each tile, or -1 to skip it."),
    optionalKey("outside", {.type = FieldType::boolean}, "true",
                "Whether it joins the outside of the map, and so shows no edge there.")};

/// A corner counts only between two edges.
bool isBlobMask(int mask) {
  const int corners = mask & 0xAA;
  return (corners & mask << 1 & (mask >> 1 | mask << 7)) == corners;
}

WangId sidesOfMask(std::string_view kind, int mask) {
  WangId sides{};
  const bool isBlob = kind == "blob";
  for (size_t bit = 0; bit < (isBlob ? 8U : 4U); ++bit)
    sides[isBlob ? bit : 2 * bit + (kind == "corner" ? 1 : 0)] = mask >> bit & 1;
  return sides;
}

}  // namespace

constexpr OptionsType terrainSheet{"TerrainSheet", "Where a terrain's tiles are in the image.", sheetFields};

Result<WangSet> wangSetOfSheet(std::string_view name, const Value& sheet, const MapAsset& map) {
  const std::string_view kind = sheet["kind"].string();
  const auto isMask = [isBlob = kind == "blob"](int mask) { return isBlob ? isBlobMask(mask) : mask < 16; };
  std::vector<int> masks;
  for (const Value& mask : sheet["masks"].items()) masks.push_back(static_cast<int>(mask.number()));
  if (masks.empty()) {
    for (int mask = 0; mask < 256; ++mask) {
      if (isMask(mask)) masks.push_back(mask);
    }
  }
  const auto first = static_cast<Gid>(std::max(1.0, sheet["first"].number()));
  const Tileset* tileset = map.tilesetOf(first);
  const auto columns = static_cast<uint32_t>(sheet["columns"].number());
  if (columns != 0 && (tileset == nullptr || tileset->image == AssetId::none)) {
    return fail(Code::invalidOperation, "The terrain ", inQuotes(name),
                " has columns, so its image must be loaded. Await game.assets.load first.");
  }
  if (columns != 0 &&
      (first - tileset->firstGid) % std::max(1U, tileset->columns) + columns > tileset->columns) {
    return fail(Code::invalidValue, "The terrain ", inQuotes(name), " is ", columns,
                " columns wide from tile ", first, ", which runs off the right of its image.");
  }
  WangSet set{.name = std::string(name), .colors = {std::string(name)}};
  for (uint32_t at = 0; at < masks.size(); ++at) {
    if (masks[at] < 0) continue;
    if (!isMask(masks[at])) {
      return fail(Code::invalidValue, "masks[", at, "] of the terrain ", inQuotes(name), " is ", masks[at],
                  ", which no tile of the kind ", inQuotes(kind), " has.");
    }
    const Gid gid = first + (columns == 0 ? at : at / columns * tileset->columns + at % columns);
    if (!map.hasTile(gid)) {
      return fail(Code::invalidValue, "The terrain ", inQuotes(name), " needs ", masks.size(),
                  " tiles from tile ", first, " on, but there is no tile ", gid, ".");
    }
    set.add({gid, sidesOfMask(kind, masks[at])});
  }
  set.hasEdges = kind != "corner";
  set.hasCorners = kind != "edge";
  return set;
}

}  // namespace orrery
