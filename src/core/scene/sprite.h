#pragma once

#include "core/scene/assets.h"
#include "core/scene/blend.h"
#include "core/scene/gradient.h"
#include "core/world/world.h"

namespace orrery {

struct Sprite {
  AssetId image = AssetId::none;
  int32_t frame = 0;
  int32_t columns = 1;
  int32_t rows = 1;
  Vec2 size{};
  Vec2 origin{0.5, 0.5};
  double opacity = 1;
  Color tint = white;
  Blend blend = Blend::normal;
  bool flipX = false;
  bool flipY = false;
  bool visible = true;
  Color fill = transparent;
  Color outline = transparent;
  double outlineWidth = 1;

  [[nodiscard]] bool hasOutline() const { return outline.a != 0 && outlineWidth > 0; }
  /// Whether it is drawn from a restyled copy of its frame.
  [[nodiscard]] bool isStyled() const { return fill.a != 0 || hasOutline(); }
  /// None while the image is not loaded, or has no such frame.
  [[nodiscard]] std::optional<Frame> currentFrame(const Assets& assets, double time) const;
  /// The whole (untrimmed) picture's box in the entity's space. Flips mirror the picture within it.
  [[nodiscard]] Rect box(const Frame& shown) const;
  [[nodiscard]] Vec2 automaticValue(const World& world, const Node& owner, std::string_view field) const;
};

template <>
inline constexpr auto describe<Sprite> = Description{
    "Sprite", "Draws an image, or one frame of it.",
    fields(field<&Sprite::image>("image",
                                 R"(An image, an atlas, or one of its frames or slices as "ui.json#name".)")
               .picture(),
           field<&Sprite::frame>("frame", "Which frame of the atlas or the grid, from 0.").atLeast(0),
           field<&Sprite::columns>("columns", "Cuts a plain image into a grid of frames.").range(1, 16384),
           field<&Sprite::rows>("rows", "Cuts a plain image into a grid of frames.").range(1, 16384),
           field<&Sprite::size>("size", "Pixels; 0 on an axis takes the frame's own.").atLeast(0).automatic(),
           field<&Sprite::origin>("origin",
                                  "The point at the entity, as a share of the size. At the centre, a "
                                  "frame's own pivot is used if it has one."),
           field<&Sprite::opacity>("opacity", "0 is invisible.").range(0, 1),
           field<&Sprite::tint>("tint", "Multiplies its colours."),
           field<&Sprite::fill>("fill", "Replaces its colours, as far as the fill's alpha says."),
           field<&Sprite::outline>("outline", "The colour of a line around its shape."),
           field<&Sprite::outlineWidth>("outlineWidth", "In the image's pixels.").range(0, 16),
           field<&Sprite::blend>("blend", "How it mixes with what is under it.").oneOf(blendNames),
           field<&Sprite::flipX>("flipX", "Mirrors it left to right, about its origin."),
           field<&Sprite::flipY>("flipY", "Mirrors it top to bottom, about its origin."),
           field<&Sprite::visible>("visible", "Whether it is drawn."))};

struct NineSlice {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

template <>
inline constexpr auto describe<NineSlice> = Description{
    "NineSlice", "Stretches only the middle of a Sprite. With all four sides 0, it uses the atlas's borders.",
    fields(field<&NineSlice::left>("left", "Pixels that keep their width.").atLeast(0),
           field<&NineSlice::top>("top", "Pixels that keep their height.").atLeast(0),
           field<&NineSlice::right>("right", "Pixels that keep their width.").atLeast(0),
           field<&NineSlice::bottom>("bottom", "Pixels that keep their height.").atLeast(0)),
    "Sprite"};

struct Backdrop {
  AssetId image = AssetId::none;
  double opacity = 1;
  Color tint = white;
  bool repeatX = false;
  bool repeatY = false;
  Value gradient{};
};

template <>
inline constexpr auto describe<Backdrop> = Description{
    "Backdrop", "Draws an image from its top left corner, repeated without end along either axis.",
    fields(field<&Backdrop::image>("image", "An image.").picture(),
           field<&Backdrop::opacity>("opacity", "0 is invisible.").range(0, 1),
           field<&Backdrop::tint>("tint", "Multiplies its colours."),
           field<&Backdrop::repeatX>("repeatX", "Repeats it to the left and right."),
           field<&Backdrop::repeatY>("repeatY", "Repeats it up and down."),
           field<&Backdrop::gradient>("gradient", "Fills the whole view, behind the image.")
               .follows(gradientType))};

}  // namespace orrery
