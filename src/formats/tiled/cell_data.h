#pragma once

#include "formats/tiled/tilesets.h"

namespace orrery::tiled {

/// Reads the cells of tile layers. Their sizes are all checked, and all that is compressed is asked for,
/// before any memory is spent on them.
class CellData {
 public:
  /// `layer` is the next of the map's tile layers.
  void add(const Element& layer, const MapGrid& grid, bool isInfinite);
  void requestDecompression();
  /// Nothing may be waiting.
  void decode(const Tilesets& tilesets, std::vector<TileLayer>& layers) const;

  /// Around all that the layers declare.
  [[nodiscard]] const CellBox& extent() const { return extent_; }

 private:
  /// A whole layer, or one chunk of an infinite one.
  struct Piece {
    size_t layer = 0;
    CellBox box{};
    /// Text, or a list.
    Element data{};
    bool isBase64 = false;
    std::string_view compression{};
    const std::string* decompressed = nullptr;

    [[nodiscard]] size_t cellCount() const {
      return static_cast<size_t>(box.right - box.left) * static_cast<size_t>(box.bottom - box.top);
    }
  };
  class Decoder;

  std::vector<Piece> pieces_;
  size_t layerCount_ = 0;
  double cellCount_ = 0;
  CellBox extent_{};
};

}  // namespace orrery::tiled
