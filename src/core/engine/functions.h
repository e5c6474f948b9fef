#pragma once

// The tables from which JavaScript's calls are bound, checked, declared and recorded.

#include <vector>

#include "core/engine/wire.h"
#include "core/schema/options.h"

namespace orrery {

/// A function that the host can call.
struct Function {
  const char* name = "";
  /// The names of the parameters that JavaScript passes, separated by blanks.
  const char* parameters = "";
  /// The type letters of wire.h: first the result's, then one for each parameter.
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

  /// Records calls under this name. The name and the order of the arguments become part of the recording
  /// format.
  void recordedAs(const char* entry) { change = entry; }
};

/// One argument of a method. Its type is that of the C++ parameter.
struct Argument {
  const char* name = "";
  /// These bound a number, or each axis of a vector.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool isWhole = false;
  /// If it is left out, the method gets 0, empty text or null.
  bool isOptional = false;
  /// Advice that is added to the error message for a wrong value.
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
  /// Declares an object of options. The method must itself pass the value to `parseOptions`.
  [[nodiscard]] constexpr Argument options(const OptionsType& type) const {
    return with(&Argument::optionsType, &type).optional();
  }
};

constexpr Argument argument(const char* name) { return {name}; }

/// A method of a built-in component, as authors call it.
struct Method {
  /// "Component.method".
  std::string fullName;
  Function function;
  const char* doc = "";
  std::vector<Argument> arguments;
  /// Whether it changes the simulation. If so, calls are recorded under `fullName`.
  bool changes = false;
  /// The TypeScript type of a JSON result.
  const char* resultType = nullptr;
  /// The name of a change that the method makes before it answers, such as applying pending writes to bodies.
  /// A recording must repeat that change.
  const char* firstChange = nullptr;

  void returns(const char* type) { resultType = type; }
  /// For a method that changes nothing else.
  void startsWith(const char* change) {
    firstChange = change;
    changes = false;
  }
  /// Describes the method for web/runtime/components/built-in-methods.ts.
  [[nodiscard]] Value reflect() const;
};

}  // namespace orrery
