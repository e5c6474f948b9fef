#include "modules/particles/emitter_program.h"

#include <algorithm>
#include <bit>

#include "core/base/simd.h"
#include "modules/animation/animation_clip.h"
#include "modules/flow/easing.h"
#include "modules/particles/reader.h"

namespace orrery::particles {
namespace {

using Kind = ParticleAction::Kind;
using simd::F32;

Color colorOf(const Value& canonical) { return parseColor(canonical.string()).value_or(white); }

[[gnu::cold]] Counter readCounter(const Reader& given) {
  if (given.value().isNull()) return {};
  Counter counter;
  counter.kind = static_cast<Counter::Kind>(given.type(
      "blast count!\nsteady rate! total duration\npulse count! period! total duration\nrandom rate! total "
      "duration"));
  counter.count = given.number("count", 1, 0, maxAmount, FieldType::integer);
  counter.total = given.number("total", INFINITY, 0, INT32_MAX, FieldType::integer);
  counter.duration = given.number("duration", INFINITY, 0, maxAmount, FieldType::duration);
  if (counter.kind == Counter::Kind::random) {
    counter.rate = given.range("rate", 1, 0.001);
  } else {
    const double rate =
        given.number("rate", 1 / given.number("period", 1, 0.001, maxAmount, FieldType::duration));
    counter.rate = {rate, rate};
  }
  if (counter.kind == Counter::Kind::blast) counter.total = counter.count;
  return counter;
}

[[gnu::cold]] void readAnimation(const Reader& given, Initializers& out) {
  if (given.value().isString()) given.refuse(R"(an object with an "image")");
  given.expect("image! columns rows clip frames rate randomStart");
  out.isAnimated = true;
  out.images = Value::array({given.value()["image"]});
  (void)given.member("image").as(FieldType::asset);
  out.columns = static_cast<int32_t>(given.number("columns", 1, 1, 256, FieldType::integer));
  out.rows = static_cast<int32_t>(given.number("rows", 1, 1, 256, FieldType::integer));
  out.frameRate = given.number("rate", -1, 0, 1000);
  out.startsAtRandom = given.flag("randomStart");
  if (given.has("clip")) out.frames = given.member("clip").as(FieldType::string);
  if (!given.has("frames")) return;
  if (given.has("clip")) given.member("frames").refuse(R"(left out where there is a "clip")");
  out.frames = given.several("frames", FieldType::integer, maxFrames);
}

/// Of keys that rule each other out.
[[gnu::cold]] void expectOneOf(const Reader& given, std::string_view keys) {
  std::string_view first;
  for (const std::string_view key : split(keys, " ")) {
    if (!given.has(key)) continue;
    if (!first.empty()) given.member(key).refuse(concat("left out where there is ", inQuotes(first)));
    first = key;
  }
}

[[gnu::cold]] Initializers readInitializers(const Reader& given) {
  Initializers out;
  if (given.value().isNull()) return out;
  if (!given.value().isObject()) given.refuse("an object, such as { lifetime: 2 }");
  given.expect(
      "position velocity lifetime scale rotation spin alpha color palette size shape image animation");
  expectOneOf(given, "color palette");
  expectOneOf(given, "image animation shape");
  out.position = given.zone("position");
  out.velocity = given.zone("velocity");
  out.lifetime = given.value()["lifetime"].string() == "forever"
                     ? Range{forever, forever}
                     : given.range("lifetime", 1, 0.001, maxAmount, FieldType::duration);
  out.scale = given.range("scale", 1);
  out.rotation = given.range("rotation", 0, -maxAmount, maxAmount, FieldType::angle);
  out.spin = given.range("spin", 0, -maxAmount, maxAmount, FieldType::angle);
  out.alpha = given.range("alpha", 1, 0, 1);
  out.isPalette = given.has("palette");
  if (out.isPalette || given.has("color")) {
    out.colors.clear();
    const Value colors = given.several(out.isPalette ? "palette" : "color", FieldType::color);
    for (const Value& color : colors.items()) out.colors.push_back(colorOf(color));
  }
  if (given.has("shape"))
    out.figure = static_cast<Form>(given.member("shape").option("square\ncircle\nglow"));
  if (given.has("image")) out.images = given.several("image", FieldType::asset);
  if (given.has("animation")) readAnimation(given.member("animation"), out);
  out.size = given.number("size", out.images.isNull() ? 4 : 0, 0.001);
  return out;
}

[[gnu::cold]] Easing readEasing(const Reader& given) {
  auto easing = Easing::read(given.value()["ease"]);
  if (easing) return *easing;
  given.blame("ease", easing.takeStatus());
  return {};
}

/// The values that a fade, a scale or a colour passes through, evenly spaced over a life.
[[gnu::cold]] Value readStops(const Reader& given, Kind kind) {
  const bool isColor = kind == Kind::color;
  const FieldType type = isColor ? FieldType::color : FieldType::number;
  const double max = kind == Kind::fade ? 1 : maxAmount;
  expectOneOf(given, "values from");
  expectOneOf(given, "values to");
  if (given.has("values")) return given.several("values", type, max);
  if (isColor) given.expect("type from to! ease");
  return Value::array({given.has("from") ? given.member("from").as(type, 0, max)
                       : isColor         ? Value("#fff")
                                         : 1,
                       given.has("to") ? given.member("to").as(type, 0, max) : 0});
}

/// In the order of ParticleAction::Kind.
constexpr std::string_view actionTable =
    "move\nrotate\nalign\naccelerate by!\nfriction amount!\ndrag amount!\ndrift by!\n"
    "gravityWell strength! at radius space\ntargetVelocity velocity! rate\ntargetScale scale! rate\n"
    "deathZone zone! outside space\nbounce size! at restitution space\nage ease\n"
    "fade from to values ease\nscale from to values ease\ncolor from to values ease";

[[gnu::cold]] ParticleAction readAction(const Reader& given) {
  ParticleAction action{static_cast<Kind>(given.type(actionTable))};
  // No type has two of the keys that share a place here.
  action.isInScene = given.has("space") && given.member("space").option("local\nworld") == 1;
  action.isOutside = given.flag("outside");
  action.vector = given.vector("by") + given.vector("velocity");
  action.rate = given.number("rate", 1);
  action.amount = given.number("amount", given.number("scale", given.number("restitution", 1, 0, 1)));
  action.amount = given.number("strength", action.amount, -maxAmount);
  action.zone = {
      .at = given.vector("at"), .size = given.vector("size", 0), .radius = given.range("radius", 50, 0.001)};
  if (action.kind == Kind::gravityWell) (void)given.number("radius", 0);
  if (action.kind == Kind::deathZone) {
    action.zone = given.zone("zone");
    if (action.zone.kind < Zone::Kind::rectangle)
      given.member("zone").refuse("a rectangle, a disc or a ring");
  }
  (void)readEasing(given);
  if (action.kind > Kind::age) (void)readStops(given, action.kind);
  return action;
}

/// Red, green, blue and alpha from 0 to 1, or a scale in every lane.
F32 factorsOf(const Value& stop, Kind kind) {
  const auto number = static_cast<float>(stop.number());
  if (kind != Kind::color) return kind == Kind::fade ? F32{1, 1, 1, number} : simd::splat(number);
  const Color color = colorOf(stop);
  return simd::toFloat(simd::I32{color.r, color.g, color.b, color.a}) / 255;
}

/// Multiplies the program's `life` by one action's curve.
void bake(EmitterProgram& program, const Reader& given, Kind kind, Easing ageing) {
  const Value values = readStops(given, kind);
  std::vector<F32> stops;
  for (const Value& stop : values.items()) stops.push_back(factorsOf(stop, kind));
  if (stops.size() == 1) stops.push_back(stops.front());
  const Easing easing = readEasing(given);
  const bool isEased = given.has("ease");
  const auto spans = static_cast<double>(stops.size() - 1);
  for (size_t step = 0; step <= EmitterProgram::lifeSteps; ++step) {
    const double aged = ageing.at(static_cast<double>(step) / EmitterProgram::lifeSteps);
    const double place = (isEased ? easing.at(aged) : aged) * spans;
    const auto span = static_cast<size_t>(std::clamp(place, 0.0, spans - 1));
    const auto share = static_cast<float>(place - static_cast<double>(span));
    const F32 factors = simd::max(stops[span] + (stops[span + 1] - stops[span]) * share, F32{});
    Moment& moment = program.life[step];
    if (kind == Kind::scale) {
      moment.scale = std::min<float>(moment.scale * factors[0], maxAmount);
      continue;
    }
    const simd::U32 shifts{0, 8, 16, 24};
    const F32 channels = simd::toFloat(simd::as<simd::I32>((simd::U32{} + moment.color) >> shifts & 255));
    const simd::U32 bytes = simd::rounded(simd::min(channels * factors, simd::splat(255))) << shifts;
    moment.color = bytes[0] | bytes[1] | bytes[2] | bytes[3];
  }
}

/// Particles move and spin without being told to: after the forces, and before what looks at the result.
[[gnu::cold]] void addImplied(EmitterProgram& program, Kind kind) {
  auto& actions = program.actions;
  if (std::ranges::find(actions, kind, &ParticleAction::kind) != actions.end()) return;
  const auto isLate = [](const ParticleAction& action) { return action.kind >= Kind::deathZone; };
  actions.insert(std::ranges::find_if(actions, isLate), {kind});
}

[[gnu::cold]] void readActions(const Reader& list, EmitterProgram& program) {
  const size_t count = list.value().items().size();
  Easing ageing{};
  for (size_t i = 0; i < count; ++i) {
    const ParticleAction action = readAction(list.item(i));
    if (action.kind == Kind::age) ageing = readEasing(list.item(i));
    if (action.kind < Kind::age) program.actions.push_back(action);
    program.turns |= action.kind == Kind::align;
    program.variesInTint |= action.kind == Kind::color;
  }
  for (size_t i = 0; i < count; ++i) {
    const auto kind = static_cast<Kind>(list.item(i).type(actionTable));
    if (kind > Kind::age) bake(program, list.item(i), kind, ageing);
  }
}

[[gnu::cold]] Reader readerOf(const Value& value, std::string_view field, const ValueSource& source,
                              Status& status) {
  return {value, concat(source.owner, source.owner.empty() ? "" : ".", field), source.file, status};
}

}  // namespace

[[gnu::cold]] Status checkCounter(const Value& value, const ValueSource& source) {
  Status status;
  readCounter(readerOf(value, "counter", source, status));
  return status;
}

[[gnu::cold]] Status checkInitializers(const Value& value, const ValueSource& source) {
  Status status;
  readInitializers(readerOf(value, "initializers", source, status));
  return status;
}

[[gnu::cold]] Status checkActions(const Value& value, const ValueSource& source) {
  Status status;
  const Reader list = readerOf(value, "actions", source, status);
  for (size_t i = 0; i < value.items().size() && status; ++i) readAction(list.item(i));
  return status;
}

[[gnu::cold]] EmitterProgram readRecipe(const Value& counter, const Value& initializers,
                                        const Value& actions) {
  Status ignored;
  EmitterProgram program;
  program.counter = readCounter({counter, "", "", ignored});
  program.initializers = readInitializers({initializers, "", "", ignored});
  readActions({actions, "", "", ignored}, program);

  const Initializers& born = program.initializers;
  const bool spins = born.spin.low != 0 || born.spin.high != 0;
  addImplied(program, Kind::move);
  if (spins) addImplied(program, Kind::rotate);
  program.turns |= spins || born.rotation.low != 0 || born.rotation.high != 0;
  program.variesInTint |= born.colors.size() > 1 && !born.isPalette;
  for (const Moment& moment : program.life)
    program.largestScale = std::max(program.largestScale, moment.scale);
  return program;
}

}  // namespace orrery::particles
