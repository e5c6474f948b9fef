#pragma once

#include "core/world/world.h"

namespace orrery {

class Module;

enum class LinkTrigger : uint8_t { touch, click, message };

struct SceneLink {
  AssetId scene = AssetId::none;
  LinkTrigger on = LinkTrigger::touch;
  std::string by = "Character";
  std::string message{};
  double fade = 0.5;
  Color fadeColor{0, 0, 0, 255};

  void onMessage(World& world, Node& owner, const Message& heard) const;
  void onCollisionStart(World& world, Node& owner, const Contact& contact) const;
};

template <>
inline constexpr auto describe<SceneLink> = Description{
    "SceneLink", "Replaces its scene with a fresh one from a file, on a touch, a click or a message.",
    fields(field<&SceneLink::scene>("scene", "A scene file or a map. Its own file starts the level again.")
               .loadedAs("orrery.scene"),
           field<&SceneLink::on>("on",
                                 "A touch needs a Collider, and a click a Button or an Interactive, on this "
                                 "entity.")
               .oneOf("touch\nclick\nmessage"),
           field<&SceneLink::by>(
               "by", "For a touch: the name, definition or component of who may use it. Empty is anyone."),
           field<&SceneLink::message>("message", "For a message: its name."),
           field<&SceneLink::fade>("fade", "How long the screen takes to be covered and to clear again.")
               .duration(),
           field<&SceneLink::fadeColor>("fadeColor", "What covers the screen."))};

/// The link that the game is following.
struct SceneChange {
  /// Empty if there is none.
  std::string file{};
  Id from = Id::none;
  bool fades = false;
  bool isLoading = false;
  /// The scene that is being left was running, and runs again if the load fails.
  bool wasActive = false;
};

template <>
inline constexpr auto describe<SceneChange> = Description{
    "SceneChange", "",
    fields(field<&SceneChange::file>("file", "").readOnly(), field<&SceneChange::from>("from", "").readOnly(),
           field<&SceneChange::fades>("fades", "").readOnly(),
           field<&SceneChange::isLoading>("isLoading", "").readOnly(),
           field<&SceneChange::wasActive>("wasActive", "").readOnly()),
    "", true};

/// A part of `installFlow`.
void addSceneLinks(Module& module);

}  // namespace orrery
