#pragma once

#include "core/scene/screens.h"

namespace orrery {

/// A colour that covers the screen, and clears again once what is behind it has changed.
struct Fade {
  Color color{};
  double duration = 0;
  double opacity = 0;
  bool isClosing = false;
  Id target = Id::none;
  /// The opacity before the last tick; only drawing reads it.
  double before = 0;
};

template <>
inline constexpr auto describe<Fade> = Description{
    "Fade", "",
    fields(field<&Fade::color>("color", "").readOnly(),
           field<&Fade::duration>("duration", "").duration().readOnly(),
           field<&Fade::opacity>("opacity", "").range(0, 1).readOnly(),
           field<&Fade::isClosing>("isClosing", "").readOnly(), field<&Fade::target>("target", "").readOnly(),
           field<&Fade::before>("before", "").range(0, 1).readOnly()),
    "", true};

extern const OptionsType fadeOptions;

/// Does nothing without a `fade`. A fade that is under way continues from its current opacity. Set
/// `startsCovered` if there is nothing to fade out. `call` is the method that was given the options.
Status beginFade(World& world, const Value& given, std::string_view call, bool startsCovered);

/// As `Screens::show`, behind a fade if the options ask for one.
Status showWithFade(World& world, Screens& screens, const Node& target, const Value& options,
                    bool startsCovered);

/// Whether changes must still wait for the screen to be covered.
bool isFadingOut(const World& world);

/// True if a screen has been shown, so that a commit is due.
bool updateFade(World& world, Screens& screens, double dt);

}  // namespace orrery
