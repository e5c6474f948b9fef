#include "formats/tiled/wang_sets.h"

#include "core/base/number_text.h"
#include "formats/tiled/properties.h"

namespace orrery::tiled {
namespace {

/// XML has numbers as text.
double numberOr(const Value& value, double otherwise) {
  const double number = value.isNumber() ? value.number() : parseNumber(value.string()).value_or(otherwise);
  return number >= 0 && number < turned120 ? number : otherwise;
}

std::optional<WangId> readWangId(const Value& saved, size_t colorCount) {
  std::vector<Value> parts(saved.items().begin(), saved.items().end());
  for (const std::string_view part : split(saved.string(), ", ")) parts.emplace_back(part);
  WangId sides{};
  if (parts.size() != sides.size()) return {};
  for (size_t side = 0; side < sides.size(); ++side) {
    const double color = numberOr(parts[side], -1);
    if (color < 0 || color > static_cast<double>(colorCount)) return {};
    sides[side] = static_cast<uint8_t>(color);
  }
  return sides != WangId{} ? std::optional(sides) : std::nullopt;
}

std::vector<Element> wangSetsOf(const Element& tileset) {
  return (tileset.isXml() ? tileset.child("wangsets") : tileset).children("wangset", "wangsets");
}

}  // namespace

void readWangSets(const Element& element, Tileset& tileset) {
  const auto sets = wangSetsOf(element);
  if (sets.empty()) return;
  std::map<double, double> probabilities;
  if (element.isXml() || element["tiles"].isArray()) {
    for (const Element& tile : element.children("tile", "tiles"))
      probabilities[numberOr(tile["id"], -1)] = numberOr(tile["probability"], 1);
  }
  for (const Element& saved : sets) {
    WangSet set{.name = std::string(saved["name"].string())};
    for (const Element& color : saved.children("wangcolor", "colors")) {
      if (set.colors.size() < UINT8_MAX) set.colors.emplace_back(color["name"].string());
    }
    std::map<uint32_t, WangTile> tiles;
    for (const Element& tile : saved.children("wangtile", "wangtiles")) {
      const double number = numberOr(tile["tileid"], -1);
      const auto sides = readWangId(tile["wangid"], set.colors.size());
      if (number < 0 || !sides) continue;
      const auto id = static_cast<uint32_t>(number);
      const auto stated = probabilities.find(number);
      if (tileset.picture(id)) tiles[id] = {id, *sides, stated != probabilities.end() ? stated->second : 1};
    }
    for (const auto& [id, tile] : tiles) set.add(tile);
    if (!tiles.empty()) tileset.wangSets.push_back(std::move(set));
  }
}

Value describeWangSets(const Element& tileset) {
  bool hasProperties = false;
  const auto entryOf = [&](const Element& element, std::string_view use) {
    const Value properties = valuesWithDefaults(element, use);
    hasProperties = hasProperties || !properties.isNull();
    return Value::object({{"name", element["name"].string()},
                          {"properties", properties.isNull() ? Value::object() : properties}});
  };
  Value sets;
  for (const Element& set : wangSetsOf(tileset)) {
    Value& terrains = sets.push(entryOf(set, "wangset")).append("terrains", Value::array());
    for (const Element& color : set.children("wangcolor", "colors"))
      terrains.push(entryOf(color, "wangcolor"));
  }
  return hasProperties ? sets : Value();
}

}  // namespace orrery::tiled
