#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/look.h"
#include "core/base/quad.h"
#include "core/raster/bitmap.h"

namespace orrery {

struct CompositeStyle {
  /// Bilinear sampling instead of nearest.
  bool smooth = false;
  /// Quads are blended additively. A transparent picture must then be added to its target too.
  bool additive = false;
  /// What the picture starts as: 0 for transparent, or an opaque colour.
  uint32_t backdrop = 0;
};

/// Blends many quads into one picture, as `drawImage` would draw them one by one.
/// Pixels come in and go out as in an `ImageData`: red, green, blue and alpha, not premultiplied.
class Compositor {
 public:
  /// The longest side of an image: positions in it must fit `simd::rounded` in 256ths of a pixel.
  static constexpr int maxImageSide = 16384;

  /// Makes room for an image. Write its pixels where the result points, then call `finishImage`.
  /// Null if the size is out of range.
  uint32_t* beginImage(uint32_t id, int width, int height);
  /// Returns whether the image is a cut-out: every pixel is opaque or wholly transparent.
  bool finishImage(uint32_t id);
  void removeImage(uint32_t id);
  /// As `beginImage`, but it also writes the pixels, from an image that is here already. Null if that lacks
  /// the look's rectangle.
  uint32_t* beginLook(uint32_t id, const ImageLook& look, std::span<const uint32_t> swaps);

  /// Starts a picture of `area` with the quads drawn in order, and returns the height of its bands of rows.
  /// The quads must stay valid until the last band is done. A quad is skipped if its image is unknown, or its
  /// source rectangle is not inside the image.
  int begin(std::span<const Quad> quads, PixelBox area, CompositeStyle style);
  /// The pixels of a band, row after row, valid until the next call. The last band may have fewer rows. All
  /// bands reuse one buffer, which fits in the processor's cache, unlike a whole picture.
  const uint32_t* band(int number);

 private:
  struct Image {
    Bitmap bitmap;
    bool translucent = false;
    /// Whether most of its pixels are opaque.
    bool solid = false;
  };

  enum class Way : uint8_t { stamp, softStamp, copy, stretch, filter, hardEdged, antialiased };

  /// A quad that shows.
  struct Piece {
    /// Within the picture.
    PixelBox box;
    const Quad* quad;
    /// For a stamp: the source pixel for the box's top left corner, and the image's stride.
    const uint32_t* source;
    uint16_t stride;
    Way way;
  };

  /// Fills `pieces_`, and decides how to draw them.
  void plan(std::span<const Quad> quads);
  /// Fills `banded_` and `bandEnds_`.
  void sortIntoBands();
  /// `box` is within the band, which starts at the picture's row `top`.
  void draw(const Piece& piece, PixelBox box, int top);

  /// Images and looks take turns, so that both are dense.
  std::vector<Image> images_;
  Bitmap unstyled_;
  PixelBox area_;
  CompositeStyle style_;
  Bitmap band_;
  /// A band has 2 to the power of this many rows.
  int bandShift_ = 0;
  std::vector<Piece> pieces_;
  size_t pieceCount_ = 0;
  /// For each band in turn, the indices in `pieces_` of the pieces that touch it.
  std::vector<uint32_t> banded_;
  std::vector<uint32_t> bandEnds_;
  /// Whether the picture may hold a pixel that is neither opaque nor wholly transparent.
  bool translucent_ = false;
  bool frontToBack_ = false;
};

}  // namespace orrery
