#pragma once

#include "core/engine/engine.h"
#include "formats/tiled/map_scene.h"

namespace orrery::tiled {

/// Stands in for the host: files from memory, and an image of 64×32 pixels at any path.
struct MapFiles {
  explicit MapFiles(Assets& loaded) : assets(loaded) {}

  /// `text` is the file "maps/level.tmx".
  Result<std::shared_ptr<TiledMap>> read(std::string_view text) {
    const std::string path = "maps/level.tmx";
    files[path] = text;
    Sources sources(assets);
    for (;;) {
      ORRERY_ASSIGN(auto map, readMap(path, sources));
      if (map != nullptr) {
        assets.set(map->id, map);
        return map;
      }
      for (const Need& need : sources.takeNeeds()) {
        if (need.kind == Need::Kind::image) {
          const AssetId id = assets.paths.intern(need.path);
          assets.set(id, std::make_shared<Image>(id, Vec2{64, 32}));
        } else if (files.contains(need.path) || need.kind == Need::Kind::decompressed) {
          sources.supply(need.path, files[need.path]);
        } else {
          return failAt(need.askedAt, Code::unknownName, "There is no ", need.path, ".");
        }
      }
    }
  }

  Assets& assets;
  std::map<std::string, std::string> files;
};

struct MapWorld {
  Engine engine{{}};
  World& world = engine.world;
  Definitions& definitions = engine.definitions;
};

/// Files, and a world to make their scenes in.
struct Maps : MapWorld, MapFiles {
  Maps() : MapFiles(engine.assets) {}

  Result<Node*> load(std::string_view text, const Value& solid = {}) {
    ORRERY_ASSIGN(const auto map, read(text));
    const std::array<const TiledMap*, 1> maps{map.get()};
    ORRERY_TRY(checkSolid(maps, solid, std::string(world.schema.assetPaths.path(map->id))));
    ORRERY_ASSIGN(ScenePlan plan, planScene(*map, {solid, Value()}, world, definitions));
    return &buildScene(world, std::move(plan), "level", {320, 180});
  }

  /// The message with which a map is refused, or nothing.
  std::string fault(std::string_view text, const Value& solid = {}) {
    const auto loaded = load(text, solid);
    return loaded ? "" : loaded.error().message();
  }
};

/// A map of 2×2 cells of 16 pixels, with a sheet of eight tiles. `body` starts on line 3.
inline std::string tmx(std::string_view body, std::string_view attributes = "", std::string_view tiles = "") {
  return concat(
      R"(<map width="2" height="2" tilewidth="16" tileheight="16" )", attributes, ">\n",
      R"(<tileset firstgid="1" name="Sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/>)",
      tiles, "</tileset>\n", body, "\n</map>\n");
}

/// The same in JSON; `layers` starts on line 3.
inline std::string tmj(std::string_view layers, std::string_view members = "") {
  return concat(
      R"({"width":2, "height":2, "tilewidth":16, "tileheight":16, )", members, "\n",
      R"("tilesets":[{"firstgid":1, "name":"Sheet", "tilewidth":16, "tileheight":16, "image":"sheet.png"}], )",
      "\"layers\":[\n", layers, "\n]}\n");
}

}  // namespace orrery::tiled
