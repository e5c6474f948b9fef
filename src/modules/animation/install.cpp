#include "core/engine/module.h"
#include "modules/animation/animation.h"

namespace orrery {
namespace {

constexpr std::array playFields{
    Field{.name = "restart",
          .doc = "Starts from the beginning even if that clip is playing.",
          .type = FieldType::boolean},
    Field{.name = "loop",
          .doc =
              "Whether it goes on for ever, whatever the component's `loop` and the clip's repeat count say.",
          .type = FieldType::boolean},
    Field{.name = "repeat",
          .doc = "Passes to play. There and back are two.",
          .type = FieldType::integer,
          .min = 0},
    Field{.name = "direction",
          .doc = "The order in which its frames play.",
          .type = FieldType::enumeration,
          .options = directionNames}};
constexpr OptionsType playOptions{
    "PlayOptions", "For an Animation's `play`. They last until the next clip is started.", playFields};

Status play(World& world, Row& row, std::string_view clip, const Value& given) {
  ORRERY_ASSIGN(const Value options, parseOptions(playOptions, given, "play's options"));
  const std::string current = row.as<Animation>().clip;
  return playAnimation(world, row, clip.empty() ? current : clip, options);
}

void pauseAnimation(World& world, Row& row) {
  row.as<Animation>().paused = true;
  world.pool<Animation>().mark(row);
}

Value names(const World& world, const Row& row) {
  Value list = Value::array();
  for (const std::string_view name : clipNames(world, row)) list.push(name);
  return list;
}

}  // namespace

void installAnimation(Module& module) {
  ComponentEntry& animation = module.component<Animation>();
  animation.method<&play>(
      "play",
      "Starts a clip, or only unpauses it if it is playing already. With no name, it is the current one.",
      argument("clip").optional(), argument("options").options(playOptions));
  animation.method<&pauseAnimation>("pause", "Stops its time.");
  animation
      .method<&names>("names", "The names that `play` takes. Those of an atlas are known once it has loaded.")
      .returns("string[]");
  module.step<&updateAnimations>(Stage::animate);
}

}  // namespace orrery
