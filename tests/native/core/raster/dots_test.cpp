#include "core/raster/dots.h"

#include <doctest/doctest.h>

namespace orrery {
namespace {

constexpr uint32_t black = 0xff000000;
constexpr uint32_t dotColor = 0xff0000ff;

TEST_CASE("a dot of any size fills exactly its pixels, even in the last corner") {
  Bitmap picture;
  for (uint16_t side = 1; side <= 9; ++side) {
    const auto start = static_cast<uint16_t>(19 - side);
    compositeDots(picture, std::array{Dot{start, start, side, side, dotColor}}, {10, 10, 19, 19},
                  {.backdrop = black});
    for (int i = 0; i < 81; ++i)
      REQUIRE(*picture.at(i % 9, i / 9) == (std::min(i % 9, i / 9) >= 9 - side ? dotColor : black));
  }
}

TEST_CASE("dots blend in order or add, and one that leaves the area is left out") {
  const std::array dots{Dot{0, 0, 2, 2, dotColor}, Dot{0, 0, 1, 1, 0x8000ff00}, Dot{1, 1, 2, 1, 0xffffffff}};
  Bitmap picture;
  compositeDots(picture, dots, {0, 0, 2, 2}, {.backdrop = black});
  CHECK(*picture.at(0, 0) == 0xff00807f);
  CHECK(*picture.at(1, 1) == dotColor);
  compositeDots(picture, dots, {0, 0, 2, 2}, {.additive = true, .backdrop = black});
  CHECK(*picture.at(0, 0) == 0xff0080ff);
}

}  // namespace
}  // namespace orrery
