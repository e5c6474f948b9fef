#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "core/engine/functions.h"
#include "core/engine/reading.h"

namespace orrery {

/// A struct that a module gives to the core or to another module, which finds it by its type.
struct Provision {
  const size_t* key;
  const void* value;

  template <class T>
  static Provision of(const T& value) {
    return {&typeKey<T>, &value};
  }
};

/// A module's description of one of its components.
struct ComponentEntry {
  std::string_view name;
  Pool& (*define)(World& world);
  std::vector<Provision> traits{};
  std::vector<Method> methods{};

  /// Gives the component a trait, such as a `Drawing`. The trait must be a constant.
  template <class Trait>
  ComponentEntry& with(const Trait& trait) {
    traits.push_back(Provision::of(trait));
    return *this;
  }

  /// Adds a method. The first parameter that JavaScript passes must be the component's Row or its owner's
  /// Node, and `arguments` describe the rest. If it takes any reference that is not const, calls are
  /// recorded as "Component.method".
  template <auto function, class... Arguments>
  Method& method(const char* called, const char* doc, Arguments... arguments) {
    using Binding = wire::Binding<function>;
    static_assert(Binding::letters[1] == 'r' || Binding::letters[1] == 'i',
                  "A method takes its row or its owner.");
    static_assert(std::string_view(Binding::letters.data()).size() == sizeof...(Arguments) + 2,
                  "Describe each argument.");
    return addMethod(Function::of<function>(called, ""), doc, {arguments...}, Binding::takesWritable);
  }

 private:
  Method& addMethod(Function function, const char* doc, std::initializer_list<Argument> arguments,
                    bool changes);
};

/// An object that a module has one of in each game. It is made from the Engine, or from nothing, and is then
/// `world.service<T>()`. It may have any of:
///
///     void hash(Hasher&) const;     // state that is no component's
///     Status afterRestore();        // once all of a save is back
///     void carry(Archive&);         // what is this machine's, and must outlast a rollback
struct ServiceEntry {
  const size_t* key;
  void* (*make)(Engine& engine);
  void (*destroy)(void* service);
  void (*hash)(const void* service, Hasher& hasher) = nullptr;
  Status (*afterRestore)(void* service) = nullptr;
  void (*carry)(void* service, Archive& archive) = nullptr;
  /// Its key in a save, if it is saved.
  const char* savedAs = nullptr;
  Value (*save)(const void* service) = nullptr;
  Status (*load)(void* service, const Value& saved) = nullptr;
};

/// Numbers or names that JavaScript needs to know. The build writes them into web/bridge.
struct Constants {
  const char* name;
  Value values;
};

/// A member of an object of constants.
template <class Enum>
Member constant(const char* name, Enum value) {
  return {name, static_cast<uint32_t>(value)};
}

/// A list of the words between separators.
Value nameList(std::string_view names, std::string_view separators = " ");

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): only a macro can name a member and find it
#define ORRERY_AT(Struct, member) {#member, offsetof(Struct, member)}

/// A feature's whole description, which its install function fills in once for all games.
class Module {
 public:
  using Install = void (*)(Module& module);

  /// The module is installed if the game's "modules" option lists `listedAs`, or always if `listedAs` is
  /// empty.
  Module(std::string_view listedAs, Install install) : option(listedAs) { install(*this); }

  template <class T>
  ComponentEntry& component() {
    return components.emplace_back(describe<T>.name, [](World& world) -> Pool& { return world.define<T>(); });
  }

  template <class T>
  ServiceEntry& service() {
    const auto make = [](Engine& engine) -> void* {
      if constexpr (std::is_constructible_v<T, Engine&>)
        return new T(engine);
      else
        return new T();
    };
    ServiceEntry& entry =
        services.emplace_back(&typeKey<T>, make, [](void* made) { delete static_cast<T*>(made); });
    if constexpr (requires { &T::hash; })
      entry.hash = [](const void* made, Hasher& hasher) { static_cast<const T*>(made)->hash(hasher); };
    if constexpr (requires { &T::afterRestore; })
      entry.afterRestore = [](void* made) { return static_cast<T*>(made)->afterRestore(); };
    if constexpr (requires { &T::carry; })
      entry.carry = [](void* made, Archive& archive) { static_cast<T*>(made)->carry(archive); };
    return entry;
  }

  /// A service with `Value save() const` and `Status load(const Value&)`. A rewind needs neither, since it
  /// copies memory.
  template <class T>
  void savedService(const char* key) {
    ServiceEntry& entry = service<T>();
    entry.savedAs = key;
    entry.save = [](const void* made) { return static_cast<const T*>(made)->save(); };
    entry.load = [](void* made, const Value& saved) { return static_cast<T*>(made)->load(saved); };
  }

  /// Adds a step to the tick. The function may take the Engine, the World, any service, and a double for the
  /// tick's seconds. If it returns true, it runs again after the hooks that it has queued.
  template <auto function>
  void step(Stage stage, WhilePaused whilePaused = WhilePaused::skips) {
    const auto run = [](Engine& engine) {
      return runStep<function>(engine, typename wire::Signature<decltype(function)>::Parameters());
    };
    steps.emplace_back(stage, TickStep{run, whilePaused});
  }

  /// Adds a function for the module's own TypeScript to call. `parameters` names those that JavaScript
  /// passes, separated by blanks.
  template <auto bound>
  [[gnu::always_inline]] Function& function(const char* name, const char* parameters = "") {
    return add(Function::of<bound>(name, parameters));
  }

  void reader(std::string_view name, FileReader read) { readers.emplace_back(name, read); }

  /// An option of `createGame`, which is then `engine.options[field.name]`.
  void gameOption(const Field& field, Value byDefault) {
    gameOptions.emplace_back(field, std::move(byDefault));
  }

  /// Adds an extension, such as a `SceneOption`. It must be a constant.
  template <class Extension>
  void extend(const Extension& extension) {
    extensions.push_back(Provision::of(extension));
  }

  /// Declares in TypeScript the options that one of its functions takes.
  void options(const OptionsType& type) { optionsTypes.push_back(&type); }

  /// Exports values to TypeScript. An object of numbers becomes an enum, and anything else a constant.
  void constants(const char* name, Value values) { shared.emplace_back(name, std::move(values)); }

  std::string_view option;
  std::deque<ComponentEntry> components;
  std::vector<ServiceEntry> services;
  std::vector<std::pair<Stage, TickStep>> steps;
  std::vector<Function> functions;
  std::vector<std::pair<std::string_view, FileReader>> readers;
  std::vector<std::pair<Field, Value>> gameOptions;
  std::vector<Provision> extensions;
  std::vector<Constants> shared;
  std::vector<const OptionsType*> optionsTypes;

 private:
  template <class P>
  static decltype(auto) stepParameter(Engine& engine) {
    if constexpr (std::is_same_v<P, double>)
      return engine.dt();
    else
      return wire::partOf<std::remove_cvref_t<P>>(engine);
  }

  template <auto run, class... P>
  static bool runStep(Engine& engine, wire::List<P...> /*parameters*/) {
    if constexpr (std::is_void_v<typename wire::Signature<decltype(run)>::Returned>) {
      std::invoke(run, stepParameter<P>(engine)...);
      return false;
    } else {
      return std::invoke(run, stepParameter<P>(engine)...);
    }
  }

  Function& add(const Function& bound);
};

}  // namespace orrery
