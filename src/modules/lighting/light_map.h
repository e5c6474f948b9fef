#pragma once

#include <array>
#include <span>

#include "core/raster/bitmap.h"

namespace orrery::lighting {

/// A line that light does not cross. Its ends are measured from the light's centre.
struct ShadowEdge {
  float fromX = 0, fromY = 0, toX = 0, toY = 0;
};

/// One light, as the map takes it. Lengths are the map's pixels. Its `ShadowEdge`s follow it.
struct Lamp {
  float x = 0, y = 0;
  /// As a `Matrix`: from the centre, to where the radius is 1 and the beam points along x.
  float a = 1, b = 0, c = 0, d = 1;
  /// Half the size of its bounds.
  float reachX = 0, reachY = 0;
  /// At the centre. They may pass 255.
  std::array<float, 3> color{};
  float falloff = 1;
  /// The cosines of the angles at which the beam has its full strength, and ends.
  float beamFull = -1, beamEnd = -1;
  float bands = 0;
  uint32_t softness = 0;
  uint32_t edges = 0;
};

/// Sums lights into a picture. It runs in the compositor's instance.
class LightMap {
 public:
  /// `lamps` is each `Lamp` with its edges. The result is opaque, and valid until the next call.
  const uint32_t* paint(int width, int height, uint32_t ambient, std::span<const uint32_t> lamps);

 private:
  /// How much of the current lamp reaches each pixel of a box, from 0 to 255.
  struct Mask {
    int left = 0, top = 0, width = 0, height = 0;
    std::vector<uint8_t> levels;

    [[nodiscard]] uint8_t* row(int y) { return levels.data() + static_cast<ptrdiff_t>(y) * width; }
  };

  void add(const Lamp& lamp, const uint32_t* edges);
  void darken(const Lamp& lamp, ShadowEdge edge);
  void soften(int width);

  Bitmap pixels_;
  Mask mask_;
  std::vector<uint8_t> blurred_;
};

}  // namespace orrery::lighting
