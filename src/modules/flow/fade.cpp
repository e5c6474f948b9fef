#include "modules/flow/fade.h"

#include "core/scene/game_wide.h"

namespace orrery {

Status beginFade(World& world, const Value& options, bool startsCovered) {
  const auto read = [&](const Field& field, const Value& otherwise) {
    return options[field.name].isNull() ? otherwise : parseField(field, options[field.name], {});
  };
  ORRERY_ASSIGN(const Value duration, read({.name = "fade", .type = FieldType::duration, .min = 0}, 0));
  ORRERY_ASSIGN(const Value color, read({.name = "fadeColor", .type = FieldType::color}, "#000000"));
  if (duration.number() == 0) return {};
  auto& fade = gameWide<Fade>(world);
  fade.color = parseColor(color.string()).value_or(transparent);
  fade.duration = duration.number();
  fade.isClosing = !startsCovered;
  if (startsCovered) fade.before = fade.opacity = 1;
  return {};
}

Status showWithFade(World& world, Screens& screens, const Node& target, const Value& options,
                    bool startsCovered) {
  ORRERY_TRY(beginFade(world, options, startsCovered));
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
