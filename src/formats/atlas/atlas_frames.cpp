#include "formats/atlas/atlas_frames.h"

namespace orrery {
namespace {

void readGrid(const AtlasNode& page, const SheetImage& image, std::vector<AtlasFrame>& frames) {
  page.take(checkKeys(page.value(), "$schema image frameSize margin spacing count pivot animations",
                      "The atlas", page.source().file));
  const Vec2 size = page.vector("frameSize", 1).value_or(Vec2{});
  const Vec2 margin = page.vector("margin", 0).value_or(Vec2{});
  const Vec2 spacing = page.vector("spacing", 0).value_or(Vec2{});
  const auto pivot = page.vector("pivot");
  if (size == Vec2{}) page.fail(R"( has no "frameSize".)");
  if (page.failed()) return;

  const Vec2 stride = size + spacing;
  const Vec2 room = image.whole.size - margin + spacing;
  const double columns = std::max(0.0, std::floor(room.x / stride.x));
  const double cells = columns * std::max(0.0, std::floor(room.y / stride.y));
  const int32_t count = page.whole("count", std::min<double>(cells, maxFrames + 1), 1);
  if (cells == 0 || count > cells) {
    page.fail(" needs ", std::max(count, 1), " frames of ", size.x, "×", size.y, ", but ",
              inQuotes(image.path), " is ", image.whole.size.x, "×", image.whole.size.y, " and holds ", cells,
              ".");
  }
  page.limit(static_cast<double>(frames.size()) + count, maxFrames, "frames");
  for (int32_t i = 0; i < count && !page.failed(); ++i) {
    const Vec2 corner = margin + stride * Vec2{std::fmod(i, columns), std::floor(i / columns)};
    frames.push_back({concat(i), Frame::plain(image.whole.image, {corner.x, corner.y, size.x, size.y})});
    frames.back().picture.pivot = pivot;
  }
}

/// As Phaser has them, around a centre, or as PixiJS has them.
Borders readBorders(const AtlasNode& node, Vec2 size) {
  if (node.child("scale9Borders")) return bordersAround(node.rect("scale9Borders"), size);
  const AtlasNode sides = node.child("borders");
  return {sides.number("left", 0), sides.number("top", 0), sides.number("right", 0),
          sides.number("bottom", 0)};
}

/// An atlas that was packed at half scale still draws at the size of the art.
Frame unscaled(Frame frame, double scale) {
  const Rect trim = frame.trim;
  const Borders sides = frame.borders;
  frame.size = frame.size / scale;
  frame.trim = {trim.x / scale, trim.y / scale, trim.width / scale, trim.height / scale};
  frame.borders = {sides.left / scale, sides.top / scale, sides.right / scale, sides.bottom / scale};
  return frame;
}

Frame readPicture(const AtlasNode& node, const SheetImage& image) {
  Rect stored = node.rect("frame", 0);
  const Rect kept = node.child("spriteSourceSize") ? node.rect("spriteSourceSize")
                                                   : Rect{0, 0, stored.width, stored.height};
  // Aseprite counts its inner padding as part of the frame.
  const double padding = (stored.width - kept.width) / 2;
  if (padding >= 1 && stored.height - kept.height == 2 * padding) {
    stored = {stored.x + padding, stored.y + padding, kept.width, kept.height};
  }

  Frame frame = Frame::plain(image.whole.image, stored);
  frame.trim.x = kept.x;
  frame.trim.y = kept.y;
  const AtlasNode size = node.child("sourceSize");
  frame.size =
      size ? Vec2{size.number("w"), size.number("h")} : Vec2{frame.trim.right(), frame.trim.bottom()};
  // Aseprite's --split-grid writes where the cell was in the sprite, though the size is only the cell's.
  const bool isWholeCell =
      kept.size() == frame.size && std::fmod(kept.x, kept.width) == 0 && std::fmod(kept.y, kept.height) == 0;
  if (isWholeCell) frame.trim.x = frame.trim.y = 0;
  frame.rotated = node.flag("rotated");
  frame.counterClockwise = node.flag("counterClockwise");
  if (frame.rotated) std::swap(frame.source.width, frame.source.height);
  frame.pivot = node.vector(node.value()["anchor"].isNull() ? "pivot" : "anchor");
  frame.borders = readBorders(node, frame.size);

  if (frame.source.right() > image.whole.size.x || frame.source.bottom() > image.whole.size.y) {
    node.fail(" reaches to (", frame.source.right(), ", ", frame.source.bottom(), "), but ",
              inQuotes(image.path), " is only ", image.whole.size.x, "×", image.whole.size.y,
              ". Were they exported together?");
  }
  return frame;
}

}  // namespace

Borders bordersAround(const Rect& center, Vec2 size) {
  return {std::max(0.0, center.x), std::max(0.0, center.y), std::max(0.0, size.x - center.right()),
          std::max(0.0, size.y - center.bottom())};
}

void readFrames(const AtlasNode& page, const SheetImage& image, std::vector<AtlasFrame>& frames) {
  if (isGrid(page)) {
    readGrid(page, image, frames);
    return;
  }
  const Value& all = page.value()["frames"];
  if (!all.isArray() && !all.isObject()) page.fail(R"( has a texture with no "frames".)");
  const double scale = page.number("scale", page.child("meta").number("scale", 1, 0.001, 1000), 0.001, 1000);
  page.limit(static_cast<double>(frames.size() + all.items().size() + all.members().size()), maxFrames,
             "frames");

  const auto add = [&](std::string name, const Value& value) {
    if (page.failed()) return;
    const AtlasNode node = page.with(value, concat("The frame ", inQuotes(name)));
    const Frame picture = unscaled(readPicture(node, image), scale);
    frames.push_back({std::move(name), picture, node.number("duration", 0, 0, 1e9) / 1000});
  };
  for (const auto& [name, value] : all.members()) add(name, value);
  for (const Value& value : all.items()) {
    std::string name =
        page.with(value, "A frame").text(value.find("filename") != nullptr ? "filename" : "name");
    add(name.empty() ? concat(frames.size()) : std::move(name), value);
  }
}

}  // namespace orrery
