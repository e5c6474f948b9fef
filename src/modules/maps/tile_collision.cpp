#include "modules/maps/tile_collision.h"

namespace orrery {
namespace {

constexpr std::array collisionFields{
    requiredKey("tiles", Field{}.listOf(FieldType::integer).range(1, turned120 - 1), "[1]",
                "The numbers of the tiles."),
    optionalKey("solid", {.type = FieldType::boolean}, "false",
                "With false they stop nothing: no body, path, light or sight."),
    optionalKey("oneWay", {.type = FieldType::boolean}, "true", "They only stop what comes from above."),
    optionalKey("points", Field{}.listOf(FieldType::vector2).range(-32768, 32768).items(3, 64),
                "[[0, 16], [16, 0], [16, 16]]",
                "A polygon, in pixels from a tile's top left corner; by default the whole cell.")};

std::vector<Vec2> polygonOf(const Value& group) {
  std::vector<Vec2> corners;
  for (const Value& point : group["points"].items()) corners.push_back(point.vector());
  return corners;
}

/// Positive if the corners run clockwise on the screen.
double windingOf(std::span<const Vec2> corners) {
  double sum = 0;
  for (size_t i = 0; i < corners.size(); ++i) sum += cross(corners[i], corners[(i + 1) % corners.size()]);
  return sum;
}

const char* findPolygonFault(const Value& group) {
  const std::vector<Vec2> corners = polygonOf(group);
  const auto parts = [&](size_t edge, size_t other) {
    const auto at = [&](size_t index) { return corners[index % corners.size()] - corners[edge]; };
    return cross(at(edge + 1), at(other)) * cross(at(edge + 1), at(other + 1)) < 0;
  };
  for (size_t edge = 0; edge < corners.size(); ++edge) {
    for (size_t other = 0; other < edge; ++other) {
      if (parts(edge, other) && parts(other, edge)) return "have points whose edges do not cross";
    }
  }
  return !corners.empty() && windingOf(corners) == 0 ? "have points that enclose an area" : nullptr;
}

}  // namespace

constexpr OptionsType tileCollision{.name = "TileCollision",
                                    .doc = "How some tiles of a solid map collide.",
                                    .fields = collisionFields,
                                    .findFault = findPolygonFault};

void applyCollision(const Value& groups, Tileset& tileset) {
  for (const auto& [name, given] : groups.members()) {
    // The field has been checked, but holds its points as they were written.
    const auto group = parseOptions(tileCollision, given, name);
    if (!group) continue;
    TileShape shape{.points = polygonOf(*group), .oneWay = (*group)["oneWay"].boolean()};
    if (windingOf(shape.points) < 0) std::ranges::reverse(shape.points);
    for (const Value& gid : (*group)["tiles"].items()) {
      Tile& tile = tileset.tiles[static_cast<Gid>(gid.number()) - tileset.firstGid];
      tile.isSolid = (*group)["solid"] != Value(false);
      tile.oneWay = shape.oneWay;
      tile.shapes.assign(shape.points.empty() ? 0 : 1, shape);
    }
  }
}

}  // namespace orrery
