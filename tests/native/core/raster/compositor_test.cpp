#include "core/raster/compositor.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>

using namespace orrery;

namespace {

using Pixels = std::vector<uint32_t>;

constexpr uint32_t rgba(uint32_t r, uint32_t g, uint32_t b, uint32_t a = 255) {
  return r | g << 8 | b << 16 | a << 24;
}

constexpr uint32_t red = rgba(255, 0, 0), green = rgba(0, 255, 0), blue = rgba(0, 0, 255),
                   white = rgba(255, 255, 255);

struct Fixture {
  Compositor compositor;

  Quad load(int width, int height, const Pixels& pixels, uint32_t id = 1) {
    std::ranges::copy(pixels, compositor.beginImage(id, width, height));
    compositor.finishImage(id);
    return {.a = static_cast<float>(width),
            .d = static_cast<float>(height),
            .sourceWidth = static_cast<uint16_t>(width),
            .sourceHeight = static_cast<uint16_t>(height),
            .image = id};
  }

  Pixels draw(const std::vector<Quad>& quads, PixelBox area, CompositeStyle style = {}) {
    const int rows = compositor.begin(quads, area, style);
    Pixels picture;
    for (int top = 0; top < area.height(); top += rows) {
      const int count = std::min(rows, area.height() - top) * area.width();
      std::copy_n(compositor.band(top / rows), count, std::back_inserter(picture));
    }
    return picture;
  }
};

Quad placed(Quad quad, float a, float b, float c, float d, float x, float y) {
  quad.a = a, quad.b = b, quad.c = c, quad.d = d, quad.x = x, quad.y = y;
  return quad;
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "an image is copied to its place in the area, and the rest is transparent") {
  const Quad quad = placed(load(2, 2, {red, green, blue, white}), 2, 0, 0, 2, 11, 20);
  CHECK(draw({quad}, {10, 20, 14, 23}) == Pixels{0, red, green, 0, 0, blue, white, 0, 0, 0, 0, 0});
}

TEST_CASE_FIXTURE(Fixture, "flips and quarter turns move whole pixels") {
  const Quad quad = load(2, 2, {red, green, blue, white});
  CHECK(draw({placed(quad, -2, 0, 0, 2, 2, 0)}, {0, 0, 2, 2}) == Pixels{green, red, white, blue});
  CHECK(draw({placed(quad, 2, 0, 0, -2, 0, 2)}, {0, 0, 2, 2}) == Pixels{blue, white, red, green});
  CHECK(draw({placed(quad, 0, 2, -2, 0, 2, 0)}, {0, 0, 2, 2}) == Pixels{blue, red, white, green});
}

TEST_CASE_FIXTURE(Fixture, "a clipped, flipped image shows the part that is inside") {
  const Quad quad = load(4, 1, {red, green, blue, white});
  CHECK(draw({placed(quad, -4, 0, 0, 1, 3, 0)}, {0, 0, 2, 1}) == Pixels{blue, green});
}

TEST_CASE_FIXTURE(Fixture, "nearest sampling repeats pixels, and takes the lower of two at a tie") {
  const Quad quad = load(4, 1, {red, green, blue, white});
  CHECK(draw({placed(quad, 8, 0, 0, 1, 0, 0)}, {0, 0, 9, 1}) ==
        Pixels{red, red, green, green, blue, blue, white, white, 0});
  CHECK(draw({placed(quad, 2, 0, 0, 1, 0, 0)}, {0, 0, 2, 1}) == Pixels{red, blue});
}

TEST_CASE_FIXTURE(Fixture, "smoothing mixes neighbours by distance") {
  const Quad quad = load(2, 1, {rgba(0, 0, 0), rgba(200, 0, 0)});
  CHECK(draw({placed(quad, 4, 0, 0, 1, 0, 0)}, {0, 0, 4, 1}, {.smooth = true}) ==
        Pixels{rgba(0, 0, 0), rgba(50, 0, 0), rgba(150, 0, 0), rgba(200, 0, 0)});
}

TEST_CASE_FIXTURE(Fixture, "later quads cover earlier ones except where they are transparent") {
  const Quad under = load(2, 1, {red, red}, 1);
  const Quad over = load(2, 1, {green, rgba(9, 9, 9, 0)}, 2);
  CHECK(draw({under, over}, {0, 0, 2, 1}) == Pixels{green, red});
}

TEST_CASE_FIXTURE(Fixture, "a translucent pixel comes out with its own colour, or mixed with a backdrop") {
  const Quad quad = load(1, 1, {rgba(255, 0, 0, 51)});
  CHECK(draw({quad}, {0, 0, 1, 1}) == Pixels{rgba(255, 0, 0, 51)});
  CHECK(draw({quad}, {0, 0, 2, 1}, {.backdrop = rgba(0, 100, 0)}) ==
        Pixels{rgba(51, 80, 0), rgba(0, 100, 0)});
}

TEST_CASE_FIXTURE(Fixture, "a tint multiplies, and opacity fades") {
  Quad quad = load(1, 1, {rgba(200, 100, 255)});
  quad.color = rgba(255, 51, 0);
  CHECK(draw({quad}, {0, 0, 1, 1}) == Pixels{rgba(200, 20, 0)});
  quad.color = rgba(255, 255, 255, 127);
  CHECK(draw({quad}, {0, 0, 1, 1}, {.backdrop = rgba(0, 0, 0)}) == Pixels{rgba(100, 50, 127)});
}

TEST_CASE_FIXTURE(Fixture, "additive quads sum, and stop at white") {
  const Quad quad = load(1, 1, {rgba(200, 100, 1)});
  CHECK(draw({quad, quad}, {0, 0, 1, 1}, {.additive = true}) == Pixels{rgba(255, 200, 2)});
}

TEST_CASE_FIXTURE(Fixture, "a turned square covers its own area") {
  const Quad diamond = placed(load(1, 1, {white}), 6, 6, -6, 6, 8, 2);
  const Pixels picture = draw({diamond}, {0, 0, 16, 16});
  double area = 0;
  for (const uint32_t pixel : picture) area += (pixel >> 24) / 255.0;
  CHECK(area == doctest::Approx(72).epsilon(0.002));
  CHECK(picture[8 * 16 + 8] == white);
  CHECK((picture[2 * 16 + 8] >> 24) == doctest::Approx(127.5).epsilon(0.01));
}

TEST_CASE_FIXTURE(Fixture, "a cut-out of any width is whole across the bands of a large picture") {
  constexpr int side = 2048, height = 70;
  for (const int width : {1, 4, 15, 16, 17, 37}) {
    Pixels art(static_cast<size_t>(width) * height);
    for (uint32_t i = 0; i < art.size(); i++) art[i] = i % 3 == 0 ? 0 : i | 0xff000000;
    Quad quad = load(width, height, art);
    quad.x = static_cast<float>(side - width);
    quad.y = -2;
    Pixels expected(size_t{side} * height, blue);
    for (int i = 2 * width; i < width * height; i++) {
      if (art[i] != 0) expected[(i / width - 1) * side - width + i % width] = art[i];
    }
    CHECK((draw({quad}, {0, 0, side, height}, {.backdrop = blue}) == expected));
  }
}

TEST_CASE_FIXTURE(Fixture, "a flipped or stretched image of any size is whole") {
  constexpr int width = 2051, height = 67;
  Pixels art(size_t{width} * height);
  for (uint32_t i = 0; i < art.size(); i++) art[i] = i | 0xff000000;
  const Quad quad = load(width, height, art);
  Pixels doubled;
  for (const uint32_t pixel : art) doubled.insert(doubled.end(), 2, pixel);
  CHECK((draw({placed(quad, 2 * width, 0, 0, height, 0, 0)}, {0, 0, 2 * width, height}) == doubled));
  std::ranges::reverse(art);
  CHECK((draw({placed(quad, -width, 0, 0, -height, width, height)}, {0, 0, width, height}) == art));
}

TEST_CASE_FIXTURE(Fixture,
                  "the last of a deep pile of turned quads is on top, and the backdrop beneath all") {
  const Quad below = placed(load(1, 1, {red}), 8, 8, -8, 8, 8, 0);
  const Quad above = placed(load(1, 1, {green}, 2), 4, 4, -4, 4, 8, 4);
  const Pixels picture = draw({below, below, below, above}, {0, 0, 16, 16}, {.backdrop = blue});
  CHECK(Pixels{picture[0], picture[8 * 16 + 2], picture[8 * 16 + 8]} == Pixels{blue, red, green});
}

TEST_CASE_FIXTURE(Fixture, "quads that cannot be drawn are left out") {
  const Quad quad = load(2, 2, {red, green, blue, white});
  Quad unknown = quad;
  unknown.image = 7;
  Quad outside = quad;
  outside.sourceX = 1;
  const std::vector quads{unknown, outside, placed(quad, NAN, 0, 0, 2, 0, 0), placed(quad, 0, 0, 0, 0, 1, 1),
                          placed(quad, 2, 0, 0, 2, INFINITY, 0)};
  CHECK(draw(quads, {0, 0, 2, 2}) == Pixels(4, 0));
  compositor.removeImage(1);
  CHECK(draw({quad}, {0, 0, 2, 2}) == Pixels(4, 0));
  CHECK(compositor.beginImage(1, 0, 5) == nullptr);
}

TEST_CASE_FIXTURE(Fixture, "any part of a seeded random scene is the same when drawn alone") {
  std::mt19937 random(1);
  const auto between = [&](int low, int high) {
    return static_cast<float>(low + static_cast<int>(random() % static_cast<uint32_t>(high - low + 1)));
  };
  Pixels noise(16 * 5);
  for (uint32_t& pixel : noise) pixel = static_cast<uint32_t>(random());
  const Quad image = load(16, 5, noise);
  for (int scene = 0; scene < 200; scene++) {
    std::vector<Quad> quads;
    for (int i = 0; i < 6; i++) {
      const float width = scene % 2 == 0 ? between(-1, 1) * 16 : between(-40, 40);
      const float height = scene % 2 == 0 ? between(-1, 1) * 5 : between(-40, 40);
      quads.push_back(placed(image, width, 0, 0, height, between(-10, 40), between(-10, 40)));
    }
    const Pixels whole = draw(quads, {-50, -50, 80, 80});
    const Pixels part = draw(quads, {3, 7, 24, 30});
    Pixels expected;
    for (int y = 7; y < 30; y++) std::copy_n(&whole[(y + 50) * 130 + 53], 21, std::back_inserter(expected));
    REQUIRE(part == expected);
  }
}

TEST_CASE_FIXTURE(Fixture, "quads of any size and angle stay inside the area and the image") {
  std::mt19937 random(2);
  const auto any = [&] {
    return std::ldexp(static_cast<float>(random() % 2001) - 1000, static_cast<int>(random() % 40) - 25);
  };
  const Quad image = load(3, 3, Pixels(9, red));
  for (int i = 0; i < 3000; i++) {
    const Quad quad = placed(image, any(), any(), any(), any(), any(), any());
    const Pixels picture = draw({quad}, {0, 0, 7, 5}, {.smooth = i % 2 == 0});
    REQUIRE(
        std::ranges::all_of(picture, [](uint32_t pixel) { return pixel == 0 || (pixel & 0xffffff) == 255; }));
  }
}
