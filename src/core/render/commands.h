#pragma once

#include <array>
#include <cstdint>

#include "core/base/quad.h"

/// The command buffer's format. A buffer is a `SectionHeader` and then commands up to `Op::end`, all made of
/// 32-bit words. Coordinates are device pixels, and colours the bytes red, green, blue and alpha.
/// modules/editing/layouts.cpp tells the player in web/canvas where each member lies.
namespace orrery::commands {

enum class Op : uint32_t {
  end,
  quads,
  beginChunk,
  endChunk,
  shape,
  text,
  hook,
  dots,
  clip,
  endClip,
  shade,
  picture,
  filter,
  mask,
  paint
};

/// In place of a `Blend`: the command takes away what it covers.
inline constexpr uint32_t erase = 255;

/// As `setTransform` takes it.
using Transform = std::array<float, 6>;

struct SectionHeader {
  /// The clip box. It is empty if the section shows nothing at all.
  PixelBox box{};
  /// Whether the section is slanted, and so must also be clipped to `outline`.
  uint32_t slanted = 0;
  /// Maps the unit square to the section.
  Transform outline{};
  /// The transform from world space, for an author's renderer.
  Transform view{};
  uint32_t background = 0;
  /// If not 0, the word of the buffer at which `Looks::declarations` start. They end with a 0.
  uint32_t looks = 0;
};

/// The ways to sample an image, which differ widely in cost. A stamp is a copy with no tint, fading or blend
/// mode.
enum class Sampling : uint8_t { stamp, copy, stretch, filter, turn };

/// Followed by `count` of `Quad`. The totals let the player choose how to draw them without reading them.
struct Run {
  Op op = Op::quads;
  uint32_t count = 0;
  /// A `Blend` and a `Batching`.
  uint32_t blend = 0;
  uint32_t batch = 0;
  /// The bounds of all the quads, within the clip.
  PixelBox box{};
  /// Roughly how many different tints there are.
  uint32_t tints = 0;
  /// By `Sampling`.
  std::array<uint32_t, 5> quads{};
  std::array<float, 5> pixels{};
};

/// Followed by a `Dot` for each plain particle of one emitter.
struct Dots {
  Op op = Op::dots;
  /// The length of the whole command.
  uint32_t words = sizeof(Dots) / 4;
  /// A `Blend` and a `Batching`.
  uint32_t blend = 0;
  uint32_t batch = 0;
  /// The bounds of all the dots, within the clip.
  PixelBox box{};
  /// Roughly how many pixels each dot covers.
  float dotPixels = 0;
};

/// The runs from here to `Op::endChunk` draw on a cleared square canvas that the player keeps under `slot`.
/// Later quads, in this frame or another, show it as the image `firstChunkImage + slot`.
struct BeginChunk {
  Op op = Op::beginChunk;
  uint32_t slot = 0;
  uint32_t side = 0;
};
inline constexpr uint32_t firstChunkImage = 1 << 24;

/// The commands from here to `Op::endClip` show only within a box. Clips do not nest.
struct Clip {
  Op op = Op::clip;
  PixelBox box{};
};

/// The common header of shape, text and hook commands.
struct Placed {
  Op op = Op::end;
  /// The length of the whole command.
  uint32_t words = 0;
  Transform transform{};
  float opacity = 1;
  uint32_t blend = 0;
};

enum class ShapeCommand : uint32_t { rectangle, ellipse, capsule, polygon, line };

inline constexpr uint32_t fillGradient = 1;
inline constexpr uint32_t strokeGradient = 2;

/// Followed by an offset and a colour for each of its stops. The player reads it only when `id` is new.
struct Gradient {
  std::array<uint32_t, 2> id{};
  uint32_t radial = 0;
  /// Its two ends, or its centre and radius.
  std::array<float, 4> line{};
  uint32_t stops = 0;
};

/// Followed by a `Gradient` for each bit of `gradients`. Then a polygon or a line has an x and a y for each
/// point; the others fill `box`.
struct Shape {
  Placed placed{Op::shape};
  ShapeCommand figure = ShapeCommand::rectangle;
  /// Left, top, width and height.
  std::array<float, 4> box{};
  uint32_t fill = 0;
  uint32_t stroke = 0;
  float strokeWidth = 0;
  /// Of a rectangle's corners.
  float radius = 0;
  uint32_t gradients = 0;
};

/// Which way a text runs. With `automatic`, the first letter of each paragraph decides.
enum class TextDirection : uint32_t { automatic, leftToRight, rightToLeft };

/// Followed by the font's family and then the text, in UTF-8. The player reads those only when `id` is new.
struct Text {
  Placed placed{Op::text};
  /// A hash of everything that decides the font and the line breaks.
  std::array<uint32_t, 2> id{};
  uint32_t familyBytes = 0;
  uint32_t textBytes = 0;
  uint32_t bold = 0;
  uint32_t italic = 0;
  float size = 0;
  float wrapWidth = 0;
  /// In pixels.
  float lineHeight = 0;
  /// A `TextAlign` and a `TextBaseline`.
  uint32_t align = 0;
  uint32_t baseline = 0;
  uint32_t color = 0;
  uint32_t stroke = 0;
  float strokeWidth = 0;
  /// The asset whose family replaces the one given, or 0.
  uint32_t fontFile = 0;
  uint32_t underline = 0;
  uint32_t strikethrough = 0;
  TextDirection direction = TextDirection::automatic;
};

/// Multiplies the section by its light. The lights follow, for the compositor's instance to make a map of:
/// see modules/lighting/light_map.h. Then come commands up to an `Op::end`, whose picture is added
/// afterwards.
struct Shade {
  Op op = Op::shade;
  /// The length of the whole command.
  uint32_t words = 0;
  /// Where the map goes: left, top, width and height.
  std::array<float, 4> area{};
  /// The map's size, or 0 if there is only the ambient colour.
  uint32_t width = 0, height = 0;
  uint32_t ambient = 0;
  uint32_t lightWords = 0;
  /// The bounds of what is added afterwards.
  PixelBox glow{};
};

/// Followed by its pixels, which are smoothed. Each is one unit of the transform.
struct Picture {
  Placed placed{Op::picture};
  uint32_t width = 0, height = 0;
};

/// Tells the player to call an author's `draw` hook.
struct Hook {
  Placed placed{Op::hook};
  /// The address of the component's `Row`.
  uint32_t row = 0;
};

}  // namespace orrery::commands
