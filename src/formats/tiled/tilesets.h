#pragma once

#include <map>

#include "formats/tiled/element.h"
#include "formats/tiled/tiled_map.h"

namespace orrery::tiled {

/// The image that a tileset, tile or image layer names, with its colour key. None if it names none, or until
/// the host has it.
std::optional<Frame> readImage(const Element& owner);

/// Fills in a map's tilesets, and keeps what else its cells and objects need to know of them.
class Tilesets {
 public:
  struct TileSource {
    Element element{};
    std::shared_ptr<const Properties> properties{};
    /// A frame of its animation that names no tile. That only matters if the map uses it.
    Element brokenFrame{};
  };

  Tilesets(TiledMap& map, const Element& root);

  /// Whether the map's own files may use a gid.
  [[nodiscard]] bool allows(Gid gid) const;
  /// Fails at `place` with the reason why not; `user` begins the sentence.
  void refuse(Gid gid, const Place& place, std::string_view user) const;
  /// The map's gid for one that a template gives. The template's tileset is added if the map lacks it.
  Gid adopt(const Element& templateFile, Gid gid);

  [[nodiscard]] const TileSource* sourceOf(Gid gid) const;
  /// The point of a tile object that its position names, as a share of its size.
  [[nodiscard]] Vec2 alignmentOf(Gid gid) const;

 private:
  struct Entry {
    /// Empty if it is embedded.
    std::string path{};
    Vec2 alignment{};
    std::map<uint32_t, TileSource> tiles{};
  };

  size_t add(const Element& reference, Gid firstGid);
  void read(const Element& element, Tileset& tileset, Entry& entry) const;
  [[nodiscard]] const Entry& entryOf(Gid gid) const {
    return entries_[map_.tilesetOf(gid) - map_.tilesets.data()];
  }
  [[nodiscard]] Gid firstUnusedGid() const;

  TiledMap& map_;
  Reading& reading_;
  /// Parallel to the map's tilesets.
  std::vector<Entry> entries_;
  /// Gids from here on belong to tilesets that only templates name.
  Gid firstAdopted_ = 0;
  bool hasBrokenFrames_ = false;
};

/// The "gid" of an object, with its flags.
Gid readGid(const Element& object);

}  // namespace orrery::tiled
