#pragma once

// The tables from which JavaScript's calls are bound, checked, declared and recorded.

#include <vector>

#include "core/engine/wire.h"
#include "core/schema/options.h"

namespace orrery {

/// A function that the host can call.
struct Function {
  const char* name = "";
  /// The names of the parameters that cross, separated by blanks.
  const char* parameters = "";
  /// As in wire.h: the result's, and then the parameters'.
  const char* letters = "";
  wire::AnyFunction call = nullptr;
  void (*expose)(const char* name, wire::AnyFunction call) = nullptr;
  /// Its name in a recording; none if it changes nothing in the simulation.
  const char* change = nullptr;

  template <auto function>
  [[gnu::always_inline]] static Function of(const char* name, const char* parameters) {
    using Binding = wire::Binding<function>;
    return {name, parameters, Binding::letters.data(), reinterpret_cast<wire::AnyFunction>(&Binding::call),
            &wire::expose<decltype(&Binding::call)>};
  }

  /// The name, and the order of the arguments, are then part of the format of recordings.
  void recordedAs(const char* entry) { change = entry; }
};

/// One argument of a method. Its type is that of the C++ parameter.
struct Argument {
  const char* name = "";
  /// These bound a number, or each axis of a vector.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool isWhole = false;
  /// Left out, a number is 0, text is empty and JSON is null.
  bool isOptional = false;
  /// Ends the message about a wrong value.
  const char* hint = nullptr;
  const OptionsType* optionsType = nullptr;

  template <class T>
  [[nodiscard]] constexpr Argument with(T Argument::* member, T value) const {
    Argument changed = *this;
    changed.*member = value;
    return changed;
  }
  [[nodiscard]] constexpr Argument range(double lowest, double highest) const {
    return with(&Argument::min, lowest).with(&Argument::max, highest);
  }
  [[nodiscard]] constexpr Argument whole() const { return with(&Argument::isWhole, true); }
  [[nodiscard]] constexpr Argument optional() const { return with(&Argument::isOptional, true); }
  [[nodiscard]] constexpr Argument advise(const char* text) const { return with(&Argument::hint, text); }
  /// The method itself passes the value to `parseOptions`.
  [[nodiscard]] constexpr Argument options(const OptionsType& type) const {
    return with(&Argument::optionsType, &type).optional();
  }
};

constexpr Argument argument(const char* name) { return {name}; }

/// A method of a built-in component, as authors call it.
struct Method {
  /// Its name is "Component.method".
  std::string fullName;
  Function function;
  const char* doc = "";
  std::vector<Argument> arguments;
  /// It changes the simulation, and so is recorded under its full name.
  bool changes = false;
  /// The TypeScript type of a JSON result.
  const char* resultType = nullptr;
  /// The name of a change that it makes first, such as taking in pending writes, and that a recording must
  /// repeat.
  const char* firstChange = nullptr;

  void returns(const char* type) { resultType = type; }
  void startsWith(const char* change) { firstChange = change; }
  /// As web/runtime/components/built-in-methods.ts reads it.
  [[nodiscard]] Value reflect() const;
};

}  // namespace orrery
