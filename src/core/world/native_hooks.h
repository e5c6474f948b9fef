#pragma once

#include "core/schema/component_type.h"
#include "core/world/events.h"

namespace orrery {

class World;

/// What a hook is being called about.
struct HookEvent {
  double dt = 0;
  const Message* message = nullptr;
  const Contact* contact = nullptr;
};

/// How World reaches the optional members of a C++ component. A struct may have any of:
///
///     void start(World&, Node& owner);
///     void update(World&, Node& owner, double dt);
///     void lateUpdate(World&, Node& owner, double dt);
///     void onMessage(World&, Node& owner, const Message&);
///     void onCollisionStart(World&, Node& owner, const Contact&);
///     void onCollisionEnd(World&, Node& owner, const Contact&);
///     void onDestroy(World&, Node& owner);
///     Vec2 automaticValue(const World&, const Node& owner, std::string_view field) const;
///
/// One that has simulation state which its fields do not show has all three of:
///
///     void hashState(Hasher&) const;
///     Value saveState(const World&) const;       // null if there is nothing to save
///     Status loadState(World&, const Value&);    // once every node is back; the value may be damaged
///
/// A hook that writes a field which others watch calls `world.touch<T>(owner)`. Code outside a component's
/// own hooks must mark every write to it, fields or other state, since only marked rows are hashed again.
struct NativeHooks {
  void (*call)(Hook hook, void* component, World& world, Node& owner, const HookEvent& event) = nullptr;
  Vec2 (*automaticValue)(const void* component, const World& world, const Node& owner,
                         std::string_view field) = nullptr;
  void (*hashState)(const void* component, Hasher& hasher) = nullptr;
  Value (*saveState)(const void* component, const World& world) = nullptr;
  Status (*loadState)(void* component, World& world, const Value& state) = nullptr;
};

/// Calls `visit(hook, invoke)` for each hook that T has.
template <class T, class Visit>
void forEachNativeHook(Visit visit) {
  using Event = const HookEvent&;
  if constexpr (requires { &T::start; }) {
    visit(Hook::start, [](T& self, World& world, Node& owner, Event) { self.start(world, owner); });
  }
  if constexpr (requires { &T::update; }) {
    visit(Hook::update, [](T& self, World& world, Node& owner, Event e) { self.update(world, owner, e.dt); });
  }
  if constexpr (requires { &T::lateUpdate; }) {
    visit(Hook::lateUpdate,
          [](T& self, World& world, Node& owner, Event e) { self.lateUpdate(world, owner, e.dt); });
  }
  if constexpr (requires { &T::onMessage; }) {
    visit(Hook::onMessage,
          [](T& self, World& world, Node& owner, Event e) { self.onMessage(world, owner, *e.message); });
  }
  if constexpr (requires { &T::onCollisionStart; }) {
    visit(Hook::onCollisionStart, [](T& self, World& world, Node& owner, Event e) {
      self.onCollisionStart(world, owner, *e.contact);
    });
  }
  if constexpr (requires { &T::onCollisionEnd; }) {
    visit(Hook::onCollisionEnd,
          [](T& self, World& world, Node& owner, Event e) { self.onCollisionEnd(world, owner, *e.contact); });
  }
  if constexpr (requires { &T::onDestroy; }) {
    visit(Hook::onDestroy, [](T& self, World& world, Node& owner, Event) { self.onDestroy(world, owner); });
  }
}

template <class T>
NativeHooks nativeHooksOf(ComponentType& type) {
  NativeHooks hooks;
  forEachNativeHook<T>([&](Hook hook, auto) {
    type.add(hook);
    hooks.call = [](Hook called, void* component, World& world, Node& owner, const HookEvent& event) {
      forEachNativeHook<T>([&](Hook candidate, auto invoke) {
        if (candidate == called) invoke(*static_cast<T*>(component), world, owner, event);
      });
    };
  });
  if constexpr (requires { &T::automaticValue; }) {
    hooks.automaticValue = [](const void* component, const World& world, const Node& owner,
                              std::string_view field) {
      return static_cast<const T*>(component)->automaticValue(world, owner, field);
    };
  }
  if constexpr (requires { &T::hashState; }) {
    hooks.hashState = [](const void* component, Hasher& hasher) {
      static_cast<const T*>(component)->hashState(hasher);
    };
  }
  if constexpr (requires { &T::saveState; }) {
    hooks.saveState = [](const void* component, const World& world) {
      return static_cast<const T*>(component)->saveState(world);
    };
    hooks.loadState = [](void* component, World& world, const Value& state) {
      return static_cast<T*>(component)->loadState(world, state);
    };
  }
  return hooks;
}

}  // namespace orrery
