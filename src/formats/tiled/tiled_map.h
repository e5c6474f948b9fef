#pragma once

#include <memory>

#include "core/content/sources.h"
#include "core/scene/layer.h"
#include "modules/maps/map_asset.h"
#include "modules/maps/map_object.h"
#include "modules/text/text.h"

namespace orrery::tiled {

/// Custom properties, as one file gives them.
struct Properties {
  std::string file{};
  /// With paths as they were written, which is how fields take them.
  Value written{};
  /// With the paths of `file` properties resolved, which is how a game reads them.
  Value resolved{};
};

/// An object's geometry, in the pixels that Tiled shows it at.
struct ObjectGeometry {
  ObjectShape shape = ObjectShape::rectangle;
  /// The centre of its box; for a polygon, polyline or point, where it was placed.
  Vec2 position{};
  double rotation = 0;
  Vec2 size{};
  /// From `position`, before the rotation. A box or ellipse that the grid slants has them too.
  std::vector<Vec2> points{};
};

struct Object {
  Place place{};
  int32_t id = 0;
  std::string name{};
  std::string className{};
  ObjectGeometry geometry{};
  /// The height on the screen by which Tiled orders it.
  double depth = 0;
  Gid gid = 0;
  /// Where its tile is drawn, from the centre of its box. Empty if it fills the box, as it always does in
  /// Tiled.
  Rect picture{};
  std::shared_ptr<const Text> text{};
  double opacity = 1;
  bool visible = true;
  /// What the project gives its class, if anything.
  std::shared_ptr<const Properties> defaults{};
  /// Its tile's, its template's and its own, as far as there are any.
  std::vector<std::shared_ptr<const Properties>> properties{};
};

/// A tile, image or object layer, with what it inherits from its groups worked in.
struct MapLayer {
  enum class Kind : uint8_t { tiles, objects, image, group };

  Kind kind = Kind::group;
  /// No other layer of the map has it.
  std::string name{};
  /// What it and the groups around it are called in the file.
  std::vector<std::string> savedNames{};
  Place place{};
  Layer settings{};
  Vec2 offset{};
  Color tint = white;
  bool solid = false;
  Value properties{};

  AssetId image = AssetId::none;
  bool repeatX = false;
  bool repeatY = false;
  /// In drawing order.
  std::vector<Object> objects{};
};

/// All that a map's files say: its tiles, and what else a scene is made from.
class TiledMap final : public MapAsset {
 public:
  AssetId id = AssetId::none;
  Color background = transparent;
  /// Lowest first, without the groups.
  std::vector<MapLayer> layers;
  /// What Tiled opens, but is surely a mistake. Only the first few are kept.
  std::vector<std::pair<Place, std::string>> warnings;
  /// For a tileset that was read by itself: its `properties` and `wangSets`, where it has any.
  Value tilesetData;
};

/// The .tiled-project whose classes a file uses.
struct ProjectFile {
  /// Empty if there is none.
  std::string path{};
  /// If it is above the game's assets: the way from them up to its folder and back, as in "../assets/".
  std::string detour{};
};

/// Reads a map, in XML or JSON, with its tilesets and templates. Gives null while `sources` is waiting.
Result<std::shared_ptr<TiledMap>> readMap(const std::string& path, Sources& sources,
                                          const ProjectFile& project = {});

/// Reads a tileset by itself, as a map that has nothing else. Gives null while `sources` is waiting.
Result<std::shared_ptr<TiledMap>> readTileset(const std::string& path, Sources& sources,
                                              const ProjectFile& project = {});

/// Checks a project by itself, and gives how many `classes` and `enums` it has.
Result<Value> checkProject(const std::string& path, Sources& sources);

}  // namespace orrery::tiled
