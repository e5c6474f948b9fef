#pragma once

// How a C++ function's parameters and result cross to JavaScript, worked out from their types. Each crossing
// has a letter, from which web/bridge and the generated declarations know what to pass.
//
//   Parameter                        From JavaScript                Letter
//   Engine&, World&, any service     nothing
//   const AssetWatch&                nothing
//   a number or an enum              a number                       n
//   bool                             a boolean                      b
//   std::string                      text                           s
//   Bytes                            text or a Uint8Array           y
//   Value                            JSON; empty text is null       j
//   Node&                            an id, known to be alive       i
//   Node*                            the same, or 0 for none        i
//   Row&                             an address, known to be fresh  r
//   ComponentType&                   an index                       t
//   Vec2                             x and y                        v
//   std::optional<Vec2>              whether it is given, x and y   o
//
// A result may also be a pointer (a), which goes as an address, or nothing (-). A Status or a Result that has
// failed is thrown in JavaScript.

#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "core/engine/session.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/bind.h>
#endif

namespace orrery {

/// The contents of a file.
struct Bytes {
  std::string bytes;
};

/// A result that is already JSON text, for results too large to build as a Value.
struct JsonText {
  std::string text;
};

inline uintptr_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

namespace wire {

template <class... Types>
struct List {
  static constexpr size_t size = sizeof...(Types);
};
template <class... First, class... Second>
List<First..., Second...> operator+(List<First...>, List<Second...>);

/// One value as embind passes it.
union Slot {
  Slot() : number(0) {}
  explicit Slot(double given) : number(given) {}
  explicit Slot(std::string& given) : text(&given) {}

  double number;
  std::string* text;
};

/// The parts of the game that a function may ask for by their types.
template <class T>
T& partOf(Engine& engine) {
  if constexpr (std::is_same_v<T, Engine>) {
    return engine;
  } else if constexpr (std::is_same_v<T, World>) {
    return engine.world;
  } else {
    return engine.world.service<T>();
  }
}

/// JavaScript's numbers wrap around, as they do in a typed array.
template <class T>
T fromNumber(double number) {
  if constexpr (std::is_floating_point_v<T>)
    return number;
  else
    return static_cast<T>(static_cast<int64_t>(number));
}

template <char which, class... Crossing>
struct Crosses {
  static constexpr char letter = which;
  using Wire = List<Crossing...>;
};

template <class T>
struct Parameter : Crosses<0> {
  static T& read(const Slot* /*slots*/) { return partOf<T>(*session.engine); }
};
template <>
struct Parameter<AssetWatch> : Crosses<0> {
  static AssetWatch read(const Slot* /*slots*/) { return {}; }
};
template <class T>
  requires std::is_arithmetic_v<T> || std::is_enum_v<T>
struct Parameter<T> : Crosses<std::is_same_v<T, bool> ? 'b' : 'n', double> {
  static T read(const Slot* slots) { return fromNumber<T>(slots->number); }
};
template <>
struct Parameter<std::string> : Crosses<'s', std::string> {
  static std::string&& read(const Slot* slots) { return std::move(*slots->text); }
};
template <>
struct Parameter<std::string_view> : Parameter<std::string> {};
template <>
struct Parameter<Bytes> : Crosses<'y', std::string> {
  static Bytes read(const Slot* slots) { return {std::move(*slots->text)}; }
};
template <>
struct Parameter<Value> : Crosses<'j', std::string> {
  static Value read(const Slot* slots) { return fromJavaScript(*slots->text); }
};
template <>
struct Parameter<Node> : Crosses<'i', double> {
  static Node& read(const Slot* slots) {
    return *session.engine->world.nodes.find(fromNumber<Id>(slots->number));
  }
};
template <>
struct Parameter<Node*> : Crosses<'i', double> {
  static Node* read(const Slot* slots) {
    return session.engine->world.nodes.find(fromNumber<Id>(slots->number));
  }
};
template <>
struct Parameter<Row> : Crosses<'r', double> {
  static Row& read(const Slot* slots) {
    return *reinterpret_cast<Row*>(fromNumber<uintptr_t>(slots->number));
  }
};
template <>
struct Parameter<ComponentType> : Crosses<'t', double> {
  static const ComponentType& read(const Slot* slots) {
    return session.engine->world.pool(fromNumber<uint16_t>(slots->number)).type();
  }
};
template <>
struct Parameter<Vec2> : Crosses<'v', double, double> {
  static Vec2 read(const Slot* slots) { return {slots[0].number, slots[1].number}; }
};
template <>
struct Parameter<std::optional<Vec2>> : Crosses<'o', double, double, double> {
  static std::optional<Vec2> read(const Slot* slots) {
    return slots->number != 0 ? std::optional(Parameter<Vec2>::read(slots + 1)) : std::nullopt;
  }
};

template <class T>
struct Outcome {
  static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>, "wire.h lists the types of results.");
  static constexpr char letter = 'n';
  static double write(T number) { return static_cast<double>(number); }
};
template <>
struct Outcome<void> {
  static constexpr char letter = '-';
};
template <>
struct Outcome<Status> : Outcome<void> {
  static void write(Status status) { session.succeeded(std::move(status)); }
};
template <>
struct Outcome<bool> {
  static constexpr char letter = 'b';
  static bool write(bool truth) { return truth; }
};
template <class T>
struct Outcome<T*> {
  static constexpr char letter = 'a';
  static uintptr_t write(const T* pointer) { return addressOf(static_cast<const void*>(pointer)); }
};
template <>
struct Outcome<std::string> {
  static constexpr char letter = 's';
  static std::string write(std::string text) { return text; }
};
template <>
struct Outcome<std::string_view> : Outcome<std::string> {
  static std::string write(std::string_view text) { return std::string(text); }
};
template <>
struct Outcome<Value> {
  static constexpr char letter = 'j';
  static std::string write(const Value& value) { return writeJson(value); }
};
template <>
struct Outcome<JsonText> : Outcome<Value> {
  static std::string write(JsonText json) { return std::move(json.text); }
};
/// Passed as the address of two doubles.
template <>
struct Outcome<Vec2> {
  static constexpr char letter = 'v';
  static uintptr_t write(Vec2 point) {
    static Vec2 kept;
    return addressOf(&(kept = point));
  }
};
template <class T>
struct Outcome<Result<T>> : Outcome<T> {
  using Written = decltype(Outcome<T>::write(std::declval<T>()));
  static Written write(Result<T> result) {
    return session.succeeded(result.takeStatus()) ? Outcome<T>::write(std::move(*result)) : Written();
  }
};

/// A member function counts as a free one whose first parameter is its object.
template <class Function>
struct Signature;
template <class R, class... P>
struct Signature<R (*)(P...)> {
  using Returned = std::remove_cvref_t<R>;
  using Parameters = List<P...>;
};
template <class R, class C, class... P>
struct Signature<R (C::*)(P...)> : Signature<R (*)(C&, P...)> {};
template <class R, class C, class... P>
struct Signature<R (C::*)(P...) const> : Signature<R (*)(const C&, P...)> {};

template <class P>
using ParameterOf = Parameter<std::remove_cvref_t<P>>;

template <class... P>
auto wireOf(List<P...>) -> decltype((List<>() + ... + typename ParameterOf<P>::Wire()));

using AnyFunction = void (*)();

/// Registers a function with embind. Functions with the same wire types share one instance of this template.
template <class Crossing>
void expose([[maybe_unused]] const char* name, [[maybe_unused]] AnyFunction function) {
#ifdef __EMSCRIPTEN__
  emscripten::function(name, reinterpret_cast<Crossing>(function));
#endif
}

template <auto function, class Parameters = typename Signature<decltype(function)>::Parameters,
          class Wire = decltype(wireOf(Parameters())),
          class Indices = std::make_index_sequence<Parameters::size>>
struct Binding;

template <auto function, class... P, class... Wire, size_t... index>
struct Binding<function, List<P...>, List<Wire...>, std::index_sequence<index...>> {
  using Returned = typename Signature<decltype(function)>::Returned;

  /// The result's type letter, and then those of the parameters that JavaScript passes.
  static constexpr auto letters = [] {
    std::array<char, sizeof...(P) + 2> all{Outcome<Returned>::letter};
    [[maybe_unused]] size_t count = 1;
    ((all[count] = ParameterOf<P>::letter, count += ParameterOf<P>::letter != 0 ? 1 : 0), ...);
    return all;
  }();
  /// Whether it can change anything that it is given.
  static constexpr bool takesWritable =
      ((std::is_lvalue_reference_v<P> && !std::is_const_v<std::remove_reference_t<P>>) || ...);

  template <size_t parameter>
  static constexpr size_t firstSlot = ((index < parameter ? ParameterOf<P>::Wire::size : 0) + ... + 0);

  // An AssetWatch lasts to the end of the statement, and so sees whether the call has failed.
  static auto call(Wire... values) {
    [[maybe_unused]] const std::array<Slot, sizeof...(Wire) + 1> slots{Slot(values)...};
    if constexpr (std::is_void_v<Returned>) {
      std::invoke(function, ParameterOf<P>::read(slots.data() + firstSlot<index>)...);
    } else {
      return Outcome<Returned>::write(
          std::invoke(function, ParameterOf<P>::read(slots.data() + firstSlot<index>)...));
    }
  }
};

}  // namespace wire
}  // namespace orrery
