#include "modules/animation/atlas.h"

#include <doctest/doctest.h>

using namespace orrery;

namespace {

/// Two frames of 16×16. The second keeps only (4, 2, 8, 4), stored turned at (20, 0).
std::shared_ptr<Atlas> twoFrames() {
  auto atlas = std::make_shared<Atlas>();
  const Frame turned{.source = {20, 0, 4, 8}, .rotated = true, .size = {16, 16}, .trim = {4, 2, 8, 4}};
  atlas->frames = {{"a", Frame::plain(AssetId::none, {0, 0, 16, 16})}, {"b", turned}};
  atlas->frameNumbers = {{"a", 0}, {"b", 1}};
  atlas->slices = {{"moving", "", {{0, {1, 1, 2, 2}}, {1, {0, 0, 6, 3}}}}, {"late", "", {{1, {0, 8, 4, 4}}}}};
  return atlas;
}

struct Loaded {
  AssetPaths paths;
  Assets assets{paths};

  Loaded() { addAtlas(assets, "x.json", twoFrames()); }
  const Asset* part(const char* name) { return assets.find(paths.intern(concat("x.json#", name))); }
};

}  // namespace

TEST_CASE_FIXTURE(Loaded, "a slice follows its keys, through trimming and rotation") {
  CHECK(part("moving")->frame(0, 0).value_or(Frame{}).source == Rect{1, 1, 2, 2});
  const Frame second = part("moving")->frame(1, 0).value_or(Frame{});
  CHECK(second.size == Vec2{6, 3});
  CHECK(second.trim == Rect{4, 2, 2, 1});
  // The picture's top left corner is stored at the top right.
  CHECK(second.source == Rect{23, 0, 1, 2});
}

TEST_CASE_FIXTURE(Loaded, "a slice over trimmed-away pixels keeps its size and has nothing to draw") {
  const Frame late = part("late")->frame(0, 0).value_or(Frame{});
  CHECK(late.size == Vec2{4, 4});
  CHECK(late.source.empty());
}

TEST_CASE_FIXTURE(Loaded, "the parts of an atlas go with it") {
  REQUIRE(part("b") != nullptr);
  removeAtlas(assets, "x.json");
  CHECK(part("b") == nullptr);
  CHECK(part("moving") == nullptr);
}
