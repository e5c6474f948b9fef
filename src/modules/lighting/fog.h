#pragma once

#include <map>

#include "core/engine/engine.h"
#include "core/render/scene_pass.h"
#include "modules/maps/tile_map.h"

namespace orrery::lighting {

/// In cells.
inline constexpr double maxSight = 256;

struct Fog {
  Color color{0, 0, 0, 255};
  double memory = 0.4;
  /// 1 in each cell that has been seen.
  TileEdits explored{};

  void hashState(Hasher& hasher) const { hasher.addInteger(explored.digest()); }
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& /*world*/, const Value& state) { return explored.unpack(state); }
};

struct Sight {
  double radius = 128;
};

struct HiddenByFog {};

/// Knows which cells are in sight. That follows from the game's state, so it is only a cache.
class Fogs {
 public:
  explicit Fogs(Engine& engine) : world_(engine.world), assets_(engine.assets) {}

  /// Call it before asking about a fog. False while its map is not loaded.
  bool refresh(const Row& fog);
  [[nodiscard]] bool shows(const Row& fog, Cell cell) const;
  [[nodiscard]] bool shows(const Row& fog, const Node& entity) const;
  void draw(const Row& fog, const ScenePass& pass);
  /// A step of the tick.
  void explore();

 private:
  struct Seen {
    /// Of the eyes and the tiles that `cells` came from.
    uint64_t digest = 0;
    Pose place{};
    MapGrid grid{};
    std::vector<Cell> list{};
    Cells cells{};
  };

  World& world_;
  const Assets& assets_;
  std::map<Id, Seen> seen_;
  std::vector<Color> pixels_;
};

}  // namespace orrery::lighting

namespace orrery {

template <>
inline constexpr auto describe<lighting::Fog> = Description{
    "Fog", "Fog of war. It covers the cells that no Sight has seen, and its TileMap's tiles block the view.",
    fields(field<&lighting::Fog::color>("color", "Of what has never been seen."),
           field<&lighting::Fog::memory>("memory", "How clearly a cell shows once it is out of sight again.")
               .range(0, 1)),
    "TileMap"};

template <>
inline constexpr auto describe<lighting::Sight> =
    Description{"Sight", "Clears its scene's Fog around the entity.",
                fields(field<&lighting::Sight::radius>("radius", "In pixels. It sees at most 256 cells far.")
                           .range(0, 16384))};

template <>
inline constexpr auto describe<lighting::HiddenByFog> = Description{
    "HiddenByFog", "The entity and its children are drawn only while its cell is in sight.", fields()};

}  // namespace orrery
