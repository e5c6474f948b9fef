#pragma once

#include <utility>

#include "core/world/world.h"

namespace orrery {

inline constexpr uint32_t maxPlayers = 8;

/// Whose eyes the game is seen with. Every camera, section and box exists on every machine, and the
/// simulation sees them all.
struct Viewpoint {
  /// 0 for everyone's, which is what it is outside a `ViewedBy`.
  uint32_t player = 0;
  /// Online, the player that this machine shows the game to; otherwise 0.
  uint32_t local = 0;
};

/// Whether a viewer sees what belongs to `owner`. For either, 0 is everyone.
inline bool isShownTo(uint32_t viewer, int32_t owner) {
  return viewer == 0 || owner == 0 || std::cmp_equal(viewer, owner);
}

inline uint32_t viewerOf(const World& world) { return world.service<Viewpoint>().player; }
inline uint32_t localPlayerOf(const World& world) { return world.service<Viewpoint>().local; }

/// While it exists, what is shown to other players alone is hidden.
class ViewedBy {
 public:
  ViewedBy(const World& world, uint32_t player)
      : viewpoint_(world.service<Viewpoint>()), before_(std::exchange(viewpoint_.player, player)) {}
  ViewedBy(const ViewedBy&) = delete;
  ViewedBy& operator=(const ViewedBy&) = delete;
  ~ViewedBy() { viewpoint_.player = before_; }

 private:
  Viewpoint& viewpoint_;
  uint32_t before_;
};

template <auto function>
struct AsLocalPlayer;

template <class R, class... P, R (*function)(P...)>
struct AsLocalPlayer<function> {
  static R call(const World& world, P... values) {
    const ViewedBy viewed(world, localPlayerOf(world));
    return function(std::forward<P>(values)...);
  }
};

/// Wraps a function for the host that draws, sounds or handles input, so that it sees what this machine
/// shows.
template <auto function>
inline constexpr auto asLocalPlayer = &AsLocalPlayer<function>::call;

}  // namespace orrery
