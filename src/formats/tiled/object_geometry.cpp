#include "formats/tiled/object_geometry.h"

#include "core/base/path.h"

namespace orrery::tiled {
namespace {

struct ShapeKey {
  std::string_view key;
  ObjectShape shape;
};

constexpr std::array shapeKeys{
    ShapeKey{"polygon", ObjectShape::polygon}, ShapeKey{"polyline", ObjectShape::polyline},
    ShapeKey{"ellipse", ObjectShape::ellipse}, ShapeKey{"capsule", ObjectShape::capsule},
    ShapeKey{"point", ObjectShape::point},     ShapeKey{"text", ObjectShape::text}};

const ShapeKey* shapeOf(const Element& object) {
  for (const ShapeKey& shape : shapeKeys) {
    const Value& mark = object[shape.key];
    if (mark.isObject() || mark.isArray() || object.flag(shape.key)) return &shape;
  }
  return nullptr;
}

std::vector<Vec2> readPoints(const Element& object, std::string_view key) {
  std::vector<Vec2> points;
  if (!object.isXml()) {
    for (const Element& point : object.children("", key)) points.push_back(point.vector("x", "y"));
    return points;
  }
  const Element list = object.child(key);
  for (const std::string_view pair : split(list["points"].string(), " \t\r\n")) {
    const size_t comma = std::min(pair.find(','), pair.size() - 1);
    const auto x = parseNumber(pair.substr(0, comma));
    const auto y = parseNumber(pair.substr(comma + 1));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > maxPixels) {
      list.fail("points", "A point must be two numbers, as 1.5,2, not ", inQuotes(pair), ".");
      break;
    }
    points.push_back({*x, *y});
  }
  return points;
}

/// Clockwise around the centre.
std::vector<Vec2> cornersOf(ObjectShape shape, Vec2 size) {
  const Vec2 half = size / 2;
  if (shape != ObjectShape::ellipse && shape != ObjectShape::capsule)
    return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
  const double least = std::min(half.x, half.y);
  const Vec2 radii = shape == ObjectShape::ellipse ? half : Vec2{least, least};
  // Enough sides to stay within about half a pixel of the curve.
  const int steps =
      static_cast<int>(std::clamp(std::ceil(0.8 * std::sqrt(std::max(radii.x, radii.y))), 3.0, 16.0));
  std::vector<Vec2> corners;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 side{quarter == 0 || quarter == 3 ? 1.0 : -1.0, quarter < 2 ? 1.0 : -1.0};
    for (int step = 0; step <= steps; ++step) {
      const int turn = quarter % 2 == 0 ? step : steps - step;
      const Vec2 along{std::sin((steps - turn) * pi / 2 / steps), std::sin(turn * pi / 2 / steps)};
      corners.push_back((half - radii + along * radii) * side);
    }
  }
  return corners;
}

void dropRepeats(std::vector<Vec2>& points, bool closed) {
  points.erase(std::ranges::unique(points).begin(), points.end());
  if (closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
}

Vec2 spanOf(const std::vector<Vec2>& points) {
  Vec2 low = points.empty() ? Vec2{} : points.front();
  Vec2 high = low;
  for (const Vec2 point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return high - low;
}

}  // namespace

SavedObject::SavedObject(const Element& object) : own(object) {
  const std::string path = object.text("template");
  if (path.empty()) return;
  Reading& reading = object.reading();
  templateFile = reading.open(resolvePath(object.file(), path), "template", object.place("template"));
  base = templateFile.child("object");
  if (!base) templateFile.fail("object", "This template holds no object.");
  reading.reuse(base, object);
}

const Element& SavedObject::shapeGiver() const { return shapeOf(own) != nullptr ? own : base; }

Vec2 SavedObject::size() const {
  const Vec2 given = own.vector("width", "height");
  const Vec2 inherited = base.vector("width", "height");
  return {given.x != 0 ? given.x : inherited.x, given.y != 0 ? given.y : inherited.y};
}

double SavedObject::rotation() const { return giver("rotation").number("rotation") / 180 * pi; }

Vec2 SavedObject::anchor(const MapGrid& grid) const { return grid.objectSpace().apply(own.vector("x", "y")); }

ObjectGeometry SavedObject::geometry(const MapGrid& grid) const {
  const ShapeKey* kind = shapeOf(shapeGiver());
  ObjectGeometry geometry{kind != nullptr ? kind->shape : ObjectShape::rectangle, anchor(grid), rotation()};
  if (geometry.shape == ObjectShape::point) return geometry;

  // Text stands upright on any grid.
  Matrix slant = geometry.shape == ObjectShape::text ? Matrix{} : grid.objectSpace();
  slant.x = slant.y = 0;
  if (geometry.shape == ObjectShape::polygon || geometry.shape == ObjectShape::polyline) {
    geometry.points = readPoints(shapeGiver(), kind->key);
  } else {
    const Vec2 box = size();
    geometry.position += rotated(slant.apply(box / 2), geometry.rotation);
    geometry.size = {std::abs(box.x), std::abs(box.y)};
    if ((slant.b == 0 && slant.c == 0) || box == Vec2{}) return geometry;
    geometry.points = cornersOf(geometry.shape, geometry.size);
    dropRepeats(geometry.points, true);
  }
  for (Vec2& point : geometry.points) point = slant.apply(point);
  geometry.size = spanOf(geometry.points);
  return geometry;
}

std::optional<TileShape> outlineOf(const ObjectGeometry& geometry) {
  TileShape outline{geometry.points, geometry.shape != ObjectShape::polyline};
  std::vector<Vec2>& points = outline.points;
  outline.isRound =
      points.empty() && geometry.shape == ObjectShape::ellipse && geometry.size.x == geometry.size.y;
  if (points.empty()) points = cornersOf(geometry.shape, geometry.size);
  dropRepeats(points, outline.closed);
  if (points.size() < 2) return {};
  double area = 0;
  for (size_t i = 0; i < points.size(); ++i) area += cross(points[i], points[(i + 1) % points.size()]);
  if (area == 0) outline.closed = false;
  if (outline.closed && area < 0) std::ranges::reverse(points);
  return outline;
}

}  // namespace orrery::tiled
