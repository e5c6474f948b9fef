#include "modules/flow/fade.h"

#include "core/scene/game_wide.h"
#include "core/schema/options.h"

namespace orrery {
namespace {

constexpr auto fadeKeys = fields(
    Field{.name = "fade",
          .doc = "How long the screen takes to be covered and to clear again. The change is made halfway."}
        .duration(),
    Field{.name = "fadeColor", .doc = "By default black.", .type = FieldType::color});

}  // namespace

constexpr OptionsType fadeOptions{"FadeOptions", "For `game.show` and a change of state.", fadeKeys};

Status beginFade(World& world, const Value& given, std::string_view call, bool startsCovered) {
  ORRERY_ASSIGN(const Value options, parseOptions(fadeOptions, given, concat(call, "'s options")));
  if (options["fade"].number() == 0) return {};
  auto& fade = gameWide<Fade>(world);
  fade.color = parseColor(options["fadeColor"].string()).value_or(Color{0, 0, 0, 255});
  fade.duration = options["fade"].number();
  fade.isClosing = !startsCovered;
  if (startsCovered) fade.before = fade.opacity = 1;
  return {};
}

Status showWithFade(World& world, Screens& screens, const Node& target, const Value& options,
                    bool startsCovered) {
  ORRERY_TRY(beginFade(world, options, "show", startsCovered));
  const bool waits = isFadingOut(world) && !options["fade"].isNull();
  if (auto* fade = findGameWide<Fade>(world)) fade->target = waits ? target.id : Id::none;
  if (!waits) screens.show(target);
  return {};
}

bool isFadingOut(const World& world) {
  const auto* fade = findGameWide<Fade>(world);
  return fade != nullptr && fade->isClosing;
}

bool updateFade(World& world, Screens& screens, double dt) {
  constexpr double tolerance = 1e-9;
  auto* fade = findGameWide<Fade>(world);
  if (fade == nullptr) return false;
  fade->before = fade->opacity;
  fade->opacity += (fade->isClosing ? 2 : -2) * dt / std::max(fade->duration, dt);
  if (!fade->isClosing && fade->opacity < tolerance) fade->opacity = 0;
  if (!fade->isClosing || fade->opacity < 1 - tolerance) return false;
  // The frames of this tick already show what comes next, so they must be covered too.
  fade->before = fade->opacity = 1;
  fade->isClosing = false;
  const Node* target = world.find(std::exchange(fade->target, Id::none));
  if (target == nullptr || !(target->is(NodeKind::scene) || target->is(NodeKind::screen))) return false;
  screens.show(*target);
  return true;
}

}  // namespace orrery
