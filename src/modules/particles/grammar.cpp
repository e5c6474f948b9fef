#include "modules/particles/grammar.h"

#include "modules/animation/animation_clip.h"
#include "modules/flow/easing.h"
#include "modules/particles/zone.h"

namespace orrery::particles {
namespace {

/// The types and limits that keys have.
namespace is {
constexpr Field number = Field().range(-maxAmount, maxAmount);
constexpr Field amount = number.atLeast(0);
constexpr Field positive = number.atLeast(0.001);
constexpr Field share = number.range(0, 1);
constexpr Field whole = amount.with(&Field::type, FieldType::integer);
constexpr Field angle = number.angle();
constexpr Field duration = amount.duration();
constexpr Field vector = number.with(&Field::type, FieldType::vector2);
constexpr Field size = vector.atLeast(0);
constexpr Field color{.type = FieldType::color};
constexpr Field flag{.type = FieldType::boolean};
constexpr Field text{.type = FieldType::string};
constexpr Field image{.type = FieldType::asset};
constexpr Field option{.type = FieldType::enumeration};
constexpr Field object{.type = FieldType::json};
}  // namespace is

constexpr OptionsType variant(std::string_view name, std::span<const Field> keys = {}) {
  return {.name = name, .fields = keys};
}

// Counters

constexpr Field totalKey =
    optionalKey("total", is::whole.range(0, INT32_MAX), "100", "Ends after so many particles.");
constexpr Field durationKey = optionalKey("duration", is::duration, "1", "Ends after so long.");
constexpr auto blastKeys =
    fields(requiredKey("count", is::whole, "50", "Released at once, in the first tick."));
constexpr auto steadyKeys =
    fields(requiredKey("rate", is::amount, "20", "Particles a second."), totalKey, durationKey);
constexpr auto pulseKeys =
    fields(requiredKey("count", is::whole, "10", "Released at the start of each period."),
           requiredKey("period", is::duration.atLeast(0.001), "0.5", "From one release to the next."),
           totalKey, durationKey);
constexpr auto randomKeys =
    fields(requiredKey("rate", is::positive.orRange(), "[5, 20]", "Each gap is between those of two rates."),
           totalKey, durationKey);
constexpr std::array counters{variant("blast", blastKeys), variant("steady", steadyKeys),
                              variant("pulse", pulseKeys), variant("random", randomKeys)};

// Zones

constexpr Field atKey = optionalKey("at", is::vector, "[0, 0]", "Its centre.");
constexpr Field angleKey =
    optionalKey("angle", is::angle, R"("-90deg")", "The direction of a sector; -90° is up.");
constexpr Field spreadKey =
    optionalKey("spread", is::angle.range(0, 2 * pi), R"("60deg")", "The width of a sector.");
constexpr auto pointKeys = fields(atKey);
constexpr auto lineKeys = fields(optionalKey("from", is::vector, "[0, 0]", "One end."),
                                 requiredKey("to", is::vector, "[64, 0]", "The other end."));
constexpr auto rectangleKeys =
    fields(requiredKey("size", is::size, "[64, 64]", "Its width and height."), atKey);
constexpr auto discKeys = fields(requiredKey("radius", is::amount, "32", "From its centre to its edge."),
                                 atKey, angleKey, spreadKey);
constexpr auto ringKeys =
    fields(requiredKey("radius", is::amount.orRange(), "[24, 32]", "Inner and outer, or one for a circle."),
           atKey, angleKey, spreadKey);
constexpr std::array zones{variant("point", pointKeys), variant("line", lineKeys),
                           variant("rectangle", rectangleKeys), variant("disc", discKeys),
                           variant("ring", ringKeys)};
constexpr OptionsType areaType{
    .name = "ParticleArea",
    .variants = std::span(zones).subspan(static_cast<size_t>(Zone::Kind::rectangle)),
    .expected = "a rectangle, a disc or a ring"};

// Initializers

constexpr auto animationKeys = fields(
    requiredKey("image", is::image, R"("")", "An atlas, or a grid of frames."),
    optionalKey("columns", is::whole.range(1, 256), "1", "Of a grid."),
    optionalKey("rows", is::whole.range(1, 256), "1", "Of a grid."),
    optionalKey("clip", is::text, R"("")", "One of the atlas's animations."),
    optionalKey("frames", is::whole.range(0, maxFrames).orSeveral().unless("clip"), "[0]", "Their numbers."),
    optionalKey("rate", is::number.range(0, 1000), "12",
                "Frames a second. Without it, it plays once over a life."),
    optionalKey("randomStart", is::flag, "true", "Each particle starts at any frame."));
constexpr OptionsType animationType{
    .name = "ParticleAnimation", .fields = animationKeys, .expected = R"(an object with an "image")"};

constexpr auto initializerKeys =
    fields(optionalKey("position", is::object.follows(zoneType), R"({"type": "disc", "radius": 16})",
                       "Where they are born, in the entity's space."),
           optionalKey("velocity", is::object.follows(zoneType), R"({"type": "disc", "radius": 60})",
                       "Pixels a second."),
           optionalKey("lifetime", is::duration.atLeast(0.001).orRange().orEndless("forever"), "[0.5, 1]",
                       "How long each lives."),
           optionalKey("scale", is::amount.orRange(), "[0.5, 1]", "Multiplies the size."),
           optionalKey("rotation", is::angle.orRange(), R"([0, "360deg"])", "How each is turned at birth."),
           optionalKey("spin", is::angle.orRange(), R"(["-180deg", "180deg"])", "The turn in each second."),
           optionalKey("alpha", is::share.orRange(), "[0.5, 1]", "0 is invisible."),
           optionalKey("color", is::color.orSeveral(), R"("#ffb454")",
                       "Each takes a mix from anywhere along the list."),
           optionalKey("palette", is::color.orSeveral().unless("color"), R"(["#ff6b7a", "#6cc2ff"])",
                       "Each takes one of these colours."),
           optionalKey("size", is::positive, "4", "The width in pixels at a scale of 1."),
           optionalKey("shape", is::option.oneOf(formNames).unless("image animation"), R"("circle")",
                       "In place of an image."),
           optionalKey("image", is::image.orSeveral(), R"("")", "Each takes one of these pictures."),
           optionalKey("animation", is::object.follows(animationType).unless("image"), R"({"image": ""})",
                       "Frames that each particle plays."));

// Actions

constexpr Field easeKey = optionalKey("ease", is::text.oneOf(easingNames).checkedBy(checkEasing),
                                      R"("quadOut")", "Bends the time of a life.");
constexpr Field spaceKey = optionalKey("space", is::option.oneOf("local\nworld"), R"("world")",
                                       "Whether its place is in the entity's space or the scene's.");
constexpr Field approachKey =
    optionalKey("rate", is::amount, "1", "At 1, closes 63% of the gap each second.");

constexpr auto overLife(Field kind, const char* from, const char* to, const char* values) {
  return fields(optionalKey("from", kind.unless("values"), from, "The multiplier at birth."),
                optionalKey("to", kind.unless("values"), to, "The multiplier at death.")
                    .with(&Field::isRequired, kind.type == FieldType::color),
                optionalKey("values", kind.orSeveral(), values, "Multipliers, spread evenly over a life."),
                easeKey);
}

constexpr auto accelerateKeys =
    fields(requiredKey("by", is::vector, "[0, 200]", "Added to the velocity each second."));
constexpr auto frictionKeys =
    fields(requiredKey("amount", is::amount, "50", "Taken off the speed each second."));
constexpr auto dragKeys =
    fields(requiredKey("amount", is::amount, "1", "At 1, the speed falls to 37% each second."));
constexpr auto driftKeys =
    fields(requiredKey("by", is::vector, "[200, 200]", "The most that a random acceleration can be."));
constexpr auto gravityWellKeys =
    fields(requiredKey("strength", is::number, "200", "The pull at `radius`. Below 0 it repels."), atKey,
           optionalKey("radius", is::positive, "50", "Where the pull is strongest."), spaceKey);
constexpr auto targetVelocityKeys =
    fields(requiredKey("velocity", is::vector, "[0, -50]", "What it tends to."), approachKey);
constexpr auto targetScaleKeys =
    fields(requiredKey("scale", is::amount, "2", "What it tends to."), approachKey);
constexpr auto deathZoneKeys = fields(
    requiredKey("zone", is::object.follows(areaType),
                R"({"type": "rectangle", "size": [128, 16], "at": [0, 64]})", "Particles in it are removed."),
    optionalKey("outside", is::flag, "true", "Removes those that are not in it instead."), spaceKey);
constexpr auto bounceKeys = fields(
    requiredKey("size", is::size, "[128, 128]", "Of the box that keeps them in."), atKey,
    optionalKey("restitution", is::share, "0.5", "The share of its speed that a particle keeps."), spaceKey);
constexpr auto ageKeys = fields(easeKey.with<const char*>(&Field::example, R"("linear")"));
constexpr auto fadeKeys = overLife(is::share, "1", "0", "[0, 1, 0]");
constexpr auto scaleKeys = overLife(is::amount, "1", "0", "[0, 1, 0]");
constexpr auto colorKeys =
    overLife(is::color, R"("#ffffff")", R"("#ff4020")", R"(["#ffffff", "#ffb454", "#ff4020"])");
constexpr std::array actionVariants{variant("move"),
                                    variant("rotate"),
                                    variant("align"),
                                    variant("accelerate", accelerateKeys),
                                    variant("friction", frictionKeys),
                                    variant("drag", dragKeys),
                                    variant("drift", driftKeys),
                                    variant("gravityWell", gravityWellKeys),
                                    variant("targetVelocity", targetVelocityKeys),
                                    variant("targetScale", targetScaleKeys),
                                    variant("deathZone", deathZoneKeys),
                                    variant("bounce", bounceKeys),
                                    variant("age", ageKeys),
                                    variant("fade", fadeKeys),
                                    variant("scale", scaleKeys),
                                    variant("color", colorKeys)};

}  // namespace

constexpr OptionsType counterType{.name = "ParticleCounter", .variants = counters};
constexpr OptionsType zoneType{.name = "ParticleZone", .variants = zones, .bareKey = "at"};
constexpr OptionsType actionType{.name = "ParticleAction", .variants = actionVariants};
constexpr OptionsType initializersType{.name = "ParticleInitializers",
                                       .fields = initializerKeys,
                                       .expected = "an object, such as { lifetime: 2 }"};

}  // namespace orrery::particles
