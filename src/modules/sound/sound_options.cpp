#include "modules/sound/sound_options.h"

#include <algorithm>

#include "modules/sound/sound.h"

namespace orrery {
namespace {

/// With the type and limits of the mixer's field of that name.
consteval Field mixerKey(std::string_view name, std::string_view doc) {
  return std::ranges::find(describe<Mixer>.fields, name, &Field::name)->with(&Field::doc, doc);
}

template <class... More>
consteval auto soundKeysAnd(More... more) {
  return fields(
      mixerKey("fade", R"(Seconds, or text such as "250ms".)"), mixerKey("volume", "1 is as recorded."),
      mixerKey("rate", "Speed and pitch: 2 is an octave up."), mixerKey("pan", "From -1, left, to 1, right."),
      mixerKey("group", R"(Its volume group: by default "effects", or for music "music".)"), more...);
}

constexpr auto effectKeys = soundKeysAnd(
    Field{.name = "at",
          .doc = "Pans it by where this is on the screen, and makes it fainter outside the view.",
          .type = FieldType::json}
        .declaredAs("Entity | VectorLike"),
    mixerKey("range", "How many pixels outside the view it falls silent; 300 by default."));
constexpr auto musicKeys =
    soundKeysAnd(mixerKey("loop", "True by default."),
                 mixerKey("loopStart", "Where each repeat begins, after an introduction."),
                 mixerKey("loopEnd", "Where each repeat ends; by default at the file's end."),
                 Field{.name = "restart",
                       .doc = "Starts from the beginning even if this music is playing.",
                       .type = FieldType::boolean});

}  // namespace

constexpr OptionsType soundFadeOptions{"SoundFadeOptions", "For `sound.stop` and `sound.stopMusic`.",
                                       std::span(effectKeys).first(1)};
constexpr OptionsType soundOptions{"SoundOptions", "What effects and music both take.",
                                   std::span(effectKeys).first(soundKeysAnd().size())};
constexpr OptionsType effectOptions{"EffectOptions", "For `sound.play`.", effectKeys};
constexpr OptionsType musicOptions{"MusicOptions", "For `sound.playMusic`.", musicKeys};

}  // namespace orrery
