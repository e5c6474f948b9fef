// The core's offsets, enums and names, which become web/bridge/generated/constants.ts.

#include "core/base/dot.h"
#include "core/render/commands.h"
#include "core/scene/blend.h"
#include "core/scene/layer.h"
#include "formats/scene/scene_format.h"
#include "modules/editing/editing.h"
#include "modules/text/text.h"

namespace orrery {
namespace {

Value numbers(std::initializer_list<Member> members) { return Value::object(members); }

Value names(std::span<const std::string_view> all) {
  Value list = Value::array();
  for (const std::string_view name : all) list.push(name);
  return list;
}

/// The structs that JavaScript reads directly, in bytes unless it says otherwise.
Value layouts() {
  constexpr size_t position = offsetof(Transform, position) / sizeof(double);
  constexpr size_t scale = offsetof(Transform, scale) / sizeof(double);
  Value all;
  all.append("NodeAt", numbers({ORRERY_AT(Node, id), ORRERY_AT(Node, slot), ORRERY_AT(Node, kind),
                                ORRERY_AT(Node, life), ORRERY_AT(Node, active), ORRERY_AT(Node, parent),
                                ORRERY_AT(Node, firstChild), ORRERY_AT(Node, next), ORRERY_AT(Node, layer),
                                ORRERY_AT(Node, firstRow), ORRERY_AT(Node, name)}));
  static_assert(offsetof(Row, stamp) == 0 && offsetof(Page, marks) == 0,
                "JavaScript adds no offset for these.");
  all.append("RowAt", numbers({ORRERY_AT(Row, type),
                               ORRERY_AT(Row, flags),
                               ORRERY_AT(Row, placeInPage),
                               ORRERY_AT(Row, owner),
                               ORRERY_AT(Row, next),
                               {"data", sizeof(Row)}}));
  all.append("PageAt", numbers({ORRERY_AT(Page, anyMarks), ORRERY_AT(Page, number), {"rows", sizeof(Page)}}));
  all.append("BatchAt", numbers({ORRERY_AT(Batch, kind), ORRERY_AT(Batch, hook), ORRERY_AT(Batch, count),
                                 ORRERY_AT(Batch, rows), ORRERY_AT(Batch, dt)}));
  // In doubles.
  all.append("TransformAt", numbers({{"x", position},
                                     {"y", position + 1},
                                     {"rotation", offsetof(Transform, rotation) / sizeof(double)},
                                     {"scaleX", scale},
                                     {"scaleY", scale + 1},
                                     {"z", offsetof(Transform, z) / sizeof(double)}}));
  return all;
}

Value enums() {
  Value all;
  all.append("nodeKinds", names(nodeKindNames));
  all.append("fieldTypes", names(fieldTypeNames));
  all.append("hookNames", names(hookNames));
  all.append("Life", numbers({constant("alive", Life::alive), constant("dying", Life::dying),
                              constant("dead", Life::dead)}));
  all.append("RowFlag", numbers({{"running", Row::running},
                                 {"started", Row::started},
                                 {"due", Row::running | Row::started},
                                 {"removed", Row::removed},
                                 {"disabled", Row::disabled},
                                 {"loaded", Row::loaded},
                                 {"onEntity", Row::onEntity}}));
  all.append("Page", numbers({{"rowCount", Page::rowCount}}));
  all.append("BatchKind", numbers({constant("done", Batch::Kind::done), constant("hooks", Batch::Kind::hooks),
                                   constant("screenUpdate", Batch::Kind::screenUpdate),
                                   constant("request", Batch::Kind::request)}));
  all.append("CallFlag",
             numbers({constant("failed", CallFlag::failed), constant("assets", CallFlag::assets)}));
  return all;
}

constexpr size_t word = sizeof(uint32_t);

Value inWords(std::initializer_list<Member> offsets) {
  Value all = Value::object();
  for (const auto& [name, bytes] : offsets) all.append(name, bytes.number() / word);
  return all;
}

/// In 32-bit words.
Value commandLayouts() {
  namespace c = commands;
  Value all;
  all.append("SectionField",
             inWords({ORRERY_AT(c::SectionHeader, box), ORRERY_AT(c::SectionHeader, slanted),
                      ORRERY_AT(c::SectionHeader, outline), ORRERY_AT(c::SectionHeader, view),
                      ORRERY_AT(c::SectionHeader, background), ORRERY_AT(c::SectionHeader, looks)}));
  all.append("sectionWords", sizeof(c::SectionHeader) / word);
  all.append("QuadField", inWords({ORRERY_AT(Quad, a),
                                   ORRERY_AT(Quad, b),
                                   ORRERY_AT(Quad, c),
                                   ORRERY_AT(Quad, d),
                                   ORRERY_AT(Quad, x),
                                   ORRERY_AT(Quad, y),
                                   {"origin", offsetof(Quad, sourceX)},
                                   {"size", offsetof(Quad, sourceWidth)},
                                   ORRERY_AT(Quad, image),
                                   ORRERY_AT(Quad, color)}));
  all.append("quadWords", sizeof(Quad) / word);
  all.append("RunField", inWords({ORRERY_AT(c::Run, count), ORRERY_AT(c::Run, blend),
                                  ORRERY_AT(c::Run, batch), ORRERY_AT(c::Run, box), ORRERY_AT(c::Run, tints),
                                  ORRERY_AT(c::Run, quads), ORRERY_AT(c::Run, pixels)}));
  all.append("runWords", sizeof(c::Run) / word);
  all.append("DotsField", inWords({ORRERY_AT(c::Dots, words),
                                   ORRERY_AT(c::Dots, blend),
                                   ORRERY_AT(c::Dots, batch),
                                   ORRERY_AT(c::Dots, box),
                                   ORRERY_AT(c::Dots, dotPixels),
                                   {"first", sizeof(c::Dots)}}));
  all.append(
      "DotField",
      inWords({{"corner", offsetof(Dot, left)}, {"size", offsetof(Dot, width)}, ORRERY_AT(Dot, color)}));
  all.append("dotWords", sizeof(Dot) / word);
  all.append("ChunkField", inWords({ORRERY_AT(c::BeginChunk, slot), ORRERY_AT(c::BeginChunk, side)}));
  all.append("chunkWords", sizeof(c::BeginChunk) / word);
  all.append("PlacedField", inWords({ORRERY_AT(c::Placed, words), ORRERY_AT(c::Placed, transform),
                                     ORRERY_AT(c::Placed, opacity), ORRERY_AT(c::Placed, blend)}));
  all.append("ShapeField", inWords({ORRERY_AT(c::Shape, figure),
                                    ORRERY_AT(c::Shape, box),
                                    ORRERY_AT(c::Shape, fill),
                                    ORRERY_AT(c::Shape, stroke),
                                    ORRERY_AT(c::Shape, strokeWidth),
                                    ORRERY_AT(c::Shape, radius),
                                    ORRERY_AT(c::Shape, gradients),
                                    {"rest", sizeof(c::Shape)}}));
  all.append("GradientField", inWords({ORRERY_AT(c::Gradient, id),
                                       ORRERY_AT(c::Gradient, radial),
                                       ORRERY_AT(c::Gradient, line),
                                       {"count", offsetof(c::Gradient, stops)},
                                       {"stops", sizeof(c::Gradient)}}));
  all.append("TextField", inWords({ORRERY_AT(c::Text, id),
                                   ORRERY_AT(c::Text, familyBytes),
                                   ORRERY_AT(c::Text, textBytes),
                                   ORRERY_AT(c::Text, bold),
                                   ORRERY_AT(c::Text, italic),
                                   ORRERY_AT(c::Text, size),
                                   ORRERY_AT(c::Text, wrapWidth),
                                   ORRERY_AT(c::Text, lineHeight),
                                   ORRERY_AT(c::Text, align),
                                   ORRERY_AT(c::Text, baseline),
                                   ORRERY_AT(c::Text, color),
                                   ORRERY_AT(c::Text, stroke),
                                   ORRERY_AT(c::Text, strokeWidth),
                                   ORRERY_AT(c::Text, fontFile),
                                   ORRERY_AT(c::Text, underline),
                                   ORRERY_AT(c::Text, strikethrough),
                                   ORRERY_AT(c::Text, direction),
                                   {"bytes", sizeof(c::Text)}}));
  all.append("ClipField", inWords({ORRERY_AT(c::Clip, box), {"end", sizeof(c::Clip)}}));
  all.append("ShadeField", inWords({ORRERY_AT(c::Shade, area),
                                    ORRERY_AT(c::Shade, width),
                                    ORRERY_AT(c::Shade, height),
                                    ORRERY_AT(c::Shade, ambient),
                                    ORRERY_AT(c::Shade, lightWords),
                                    ORRERY_AT(c::Shade, glow),
                                    {"lights", sizeof(c::Shade)}}));
  all.append(
      "PictureField",
      inWords({ORRERY_AT(c::Picture, width), ORRERY_AT(c::Picture, height), {"pixels", sizeof(c::Picture)}}));
  all.append("HookField", inWords({ORRERY_AT(c::Hook, row)}));
  return all;
}

Value commandEnums() {
  namespace c = commands;
  Value all;
  all.append("Op", numbers({constant("end", c::Op::end), constant("quads", c::Op::quads),
                            constant("beginChunk", c::Op::beginChunk), constant("endChunk", c::Op::endChunk),
                            constant("shape", c::Op::shape), constant("text", c::Op::text),
                            constant("hook", c::Op::hook), constant("dots", c::Op::dots),
                            constant("clip", c::Op::clip), constant("endClip", c::Op::endClip),
                            constant("shade", c::Op::shade), constant("picture", c::Op::picture),
                            constant("filter", c::Op::filter), constant("mask", c::Op::mask),
                            constant("paint", c::Op::paint)}));
  all.append("Batch", numbers({constant("auto", Batching::automatic), constant("always", Batching::always),
                               constant("never", Batching::never)}));
  all.append("Sampling",
             numbers({constant("stamp", c::Sampling::stamp), constant("copy", c::Sampling::copy),
                      constant("stretch", c::Sampling::stretch), constant("filter", c::Sampling::filter),
                      constant("turn", c::Sampling::turn)}));
  all.append("samplingCount", c::Run().quads.size());
  all.append(
      "Figure",
      numbers({constant("rectangle", c::ShapeCommand::rectangle),
               constant("ellipse", c::ShapeCommand::ellipse), constant("capsule", c::ShapeCommand::capsule),
               constant("polygon", c::ShapeCommand::polygon), constant("line", c::ShapeCommand::line)}));
  all.append("HasGradient", numbers({{"fill", c::fillGradient}, {"stroke", c::strokeGradient}}));
  all.append("firstChunkImage", c::firstChunkImage);
  all.append("Blend",
             numbers({constant("normal", Blend::normal), constant("add", Blend::add), {"erase", c::erase}}));
  all.append("blendNames", nameList(blendNames, "\n"));
  for (const Field& field : describe<Text>.fields) {
    if (field.name == "align") all.append("textAligns", nameList(field.options, "\n"));
    if (field.name == "baseline") all.append("textBaselines", nameList(field.options, "\n"));
  }
  return all;
}

Value inputNumbers() {
  Value all;
  all.append("Channel", numbers({{"mouse", channels::mouse},
                                 {"wheel", channels::wheel},
                                 {"hover", channels::hover},
                                 {"firstTouch", channels::firstTouch},
                                 {"firstPad", channels::firstPad},
                                 {"perPad", channels::perPad},
                                 {"count", channels::count}}));
  all.append("PadChannel", numbers({{"stick", channels::stick}, {"connection", channels::connection}}));
  all.append("Code", numbers({{"firstModifierKey", codes::firstModifierKey},
                              {"firstMouseButton", codes::firstMouseButton},
                              {"firstModifier", codes::firstModifier},
                              {"firstWheel", codes::firstWheel},
                              {"firstPad", codes::firstPad},
                              {"perPad", codes::perPad},
                              {"firstTouch", codes::firstTouch},
                              {"firstConnection", codes::firstConnection}}));
  all.append("Bit",
             numbers({{"down", Signal::down}, {"pressed", Signal::pressed}, {"released", Signal::released}}));
  all.append("touchCount", channels::touchCount);
  all.append("padCount", channels::padCount);
  all.append("padButtonCount", channels::padButtonCount);
  return all;
}

Value fileFormats() {
  Value all;
  all.append("sceneFormat", Value::object({{"name", sceneFormatName},
                                           {"version", sceneFormatVersion},
                                           {"builtInPrefix", builtInPrefix}}));
  all.append("recordKeys", Value::object({{"scene", nameList(sceneKeys)},
                                          {"layer", nameList(layerKeys)},
                                          {"camera", nameList(cameraKeys)},
                                          {"entity", nameList(entityKeys)},
                                          {"definition", nameList(definitionKeys)},
                                          {"child", nameList(childKeys)}}));
  Value byType = Value::object();
  for (const Unit& unit : units()) {
    const std::string_view type = fieldTypeNames[static_cast<size_t>(unit.type)];
    if (byType.find(type) == nullptr) byType.append(type, Value::object());
    byType.lookUp(type)->append(unit.suffix, unit.numerator / unit.denominator);
  }
  all.append("units", std::move(byType));
  return all;
}

}  // namespace

Value coreConstants() {
  Value all = layouts();
  for (const auto part : {enums, commandLayouts, commandEnums, inputNumbers, fileFormats}) all.merge(part());
  return all;
}

}  // namespace orrery
