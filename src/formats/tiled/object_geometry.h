#pragma once

#include "formats/tiled/element.h"
#include "formats/tiled/tiled_map.h"

namespace orrery::tiled {

/// An object as it was saved, over the template that it is an instance of.
class SavedObject {
 public:
  explicit SavedObject(const Element& object);

  /// Whichever of the two gives that key.
  [[nodiscard]] const Element& giver(TextRef key) const { return own.has(key) ? own : base; }
  /// Whichever of the two says what kind of object it is.
  [[nodiscard]] const Element& shapeGiver() const;
  [[nodiscard]] Vec2 size() const;
  [[nodiscard]] double rotation() const;
  /// Where it was placed, which it turns about.
  [[nodiscard]] Vec2 anchor(const MapGrid& grid) const;
  /// For any object but a tile.
  [[nodiscard]] ObjectGeometry geometry(const MapGrid& grid) const;

  Element own;
  /// The template's root and its object; absent if there is none.
  Element templateFile;
  Element base;
};

/// What an object collides as, from its position and before its rotation. With no area it is a line; a point
/// has none.
std::optional<TileShape> outlineOf(const ObjectGeometry& geometry);

}  // namespace orrery::tiled
