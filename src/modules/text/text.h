#pragma once

#include "core/scene/blend.h"
#include "core/schema/field_values.h"
#include "core/schema/schema.h"

namespace orrery {

enum class TextAlign : uint8_t { left, center, right };
enum class TextBaseline : uint8_t { top, middle, bottom };

Status checkFamily(const Value& value, const ValueSource& source);
Status checkWebFont(const Value& value, const ValueSource& source);
Status checkBitmapFont(const Value& value, const ValueSource& source);

/// Only the host measures text, so the simulation can only estimate how large it is.
struct Text {
  std::string text{};
  std::string font = "sans-serif";
  double size = 16;
  double width = 0;
  double lineHeight = 1.2;
  double opacity = 1;
  Color color = white;
  TextAlign align = TextAlign::center;
  TextBaseline baseline = TextBaseline::middle;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strikethrough = false;
  bool visible = true;
  AssetId fontFile = AssetId::none;
  Color stroke = transparent;
  double strokeWidth = 1;
};

template <>
inline constexpr auto describe<Text> = Description{
    "Text", "Draws one or more lines of text.",
    fields(field<&Text::text>("text", "What it says."),
           field<&Text::font>("font", "A CSS font family.").checkedBy(checkFamily),
           field<&Text::fontFile>("fontFile", "A web font to load, and use in place of font.")
               .checkedBy(checkWebFont),
           field<&Text::size>("size", "The font's size in pixels.").atLeast(0),
           field<&Text::color>("color", "The colour of the letters."),
           field<&Text::stroke>("stroke", "The colour of their outline."),
           field<&Text::strokeWidth>("strokeWidth", "Pixels outside the letters.").atLeast(0),
           field<&Text::align>("align", "Which side of each line is at the entity.")
               .oneOf("left\ncenter\nright"),
           field<&Text::baseline>("baseline", "Which part of the block is at the entity.")
               .oneOf("top\nmiddle\nbottom"),
           field<&Text::width>("width", "Lines wrap at this many pixels; 0 never wraps.").atLeast(0),
           field<&Text::lineHeight>("lineHeight", "As a multiple of the size.").atLeast(0),
           field<&Text::bold>("bold", "Whether it is bold."),
           field<&Text::italic>("italic", "Whether it is italic."),
           field<&Text::underline>("underline", "Whether a line runs under it."),
           field<&Text::strikethrough>("strikethrough", "Whether a line runs through it."),
           field<&Text::opacity>("opacity", "0 is invisible.").range(0, 1),
           field<&Text::visible>("visible", "Whether it is drawn."))};

struct BitmapText {
  std::string text{};
  AssetId font = AssetId::none;
  double size = 0;
  double width = 0;
  double lineHeight = 1;
  double letterSpacing = 0;
  double opacity = 1;
  Color color = white;
  TextAlign align = TextAlign::center;
  TextBaseline baseline = TextBaseline::middle;
  Blend blend = Blend::normal;
  bool visible = true;
};

template <>
inline constexpr auto describe<BitmapText> = Description{
    "BitmapText", "Draws text in a bitmap font, as sprites.",
    fields(field<&BitmapText::text>("text", "What it says."),
           field<&BitmapText::font>("font", "A BMFont file, or the JSON of a grid.")
               .picture()
               .checkedBy(checkBitmapFont),
           field<&BitmapText::size>("size", "Pixels; 0 takes the font's own.").atLeast(0),
           field<&BitmapText::color>("color", "Multiplies its colours."),
           field<&BitmapText::align>("align", "Which side of each line is at the entity.")
               .oneOf("left\ncenter\nright"),
           field<&BitmapText::baseline>("baseline", "Which part of the block is at the entity.")
               .oneOf("top\nmiddle\nbottom"),
           field<&BitmapText::width>("width", "Lines wrap at this many pixels; 0 never wraps.").atLeast(0),
           field<&BitmapText::lineHeight>("lineHeight", "As a multiple of the font's own.").atLeast(0),
           field<&BitmapText::letterSpacing>("letterSpacing", "Pixels."),
           field<&BitmapText::opacity>("opacity", "0 is invisible.").range(0, 1),
           field<&BitmapText::blend>("blend", "How it mixes with what is under it.").oneOf(blendNames),
           field<&BitmapText::visible>("visible", "Whether it is drawn."))};

}  // namespace orrery
