#pragma once

#include <deque>

#include "modules/maps/tile_map.h"

namespace orrery {

/// Picks the edge and corner tiles of one TileMap, during one call. A cell's terrain is read from its tile,
/// so there is no other state to save. Areas must be at least two cells inside `allCells`.
class TerrainBrush {
 public:
  TerrainBrush(TileMap& tileMap, const TileMapView& view) : edits_(tileMap.edits), view_(view) {}

  /// Takes in a TileMap's `terrains`.
  Status addSheets(const Value& terrains);
  /// Takes in the Wang sets of the map's tilesets.
  void addWangSets();

  /// Fails, having changed nothing, if there is no terrain of that name.
  Status paint(std::string_view name, const CellBox& area);
  void erase(const CellBox& area);
  /// After the tiles of an area were written: gives each cell in and around it that is filled with a terrain
  /// the tile that fits its neighbours.
  void mend(const CellBox& area);

 private:
  struct Set {
    const WangSet* wang = nullptr;
    /// Added to an id to give a gid.
    Gid offset = 0;
    bool joinsOutside = false;
    /// The closest tiles to what has been asked for so far, by the sides and then the colour.
    std::map<std::pair<uint64_t, uint8_t>, std::vector<const WangTile*>> closest{};
  };

  [[nodiscard]] const WangTile* tileAt(const Set& set, Cell cell) const;
  [[nodiscard]] uint8_t colorAt(const Set& set, Cell cell) const;
  [[nodiscard]] bool isOutside(Cell cell) const;
  void put(Cell cell, Gid gid) { edits_.set(cell, view_.editFor(cell, gid)); }
  static const std::vector<const WangTile*>& closestTo(Set& set, const WangId& wanted, uint8_t color);
  void choose(const Set& set, Cell cell, std::span<const WangTile* const> tiles);
  void joinCells(Set& set, const CellBox& area, uint8_t painted);
  void colorSides(Set& set, const CellBox& area, uint8_t color);

  TileEdits& edits_;
  TileMapView view_;
  std::deque<WangSet> sheets_;
  std::vector<Set> sets_;
};

}  // namespace orrery
