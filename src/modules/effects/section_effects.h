#pragma once

#include "core/render/scene_pass.h"

namespace orrery {

struct SectionEffects {
  Id camera = Id::none;
  double brightness = 1;
  double contrast = 1;
  double saturation = 1;
  double hue = 0;
  Color tint = white;
  double vignette = 0;
  double vignetteRadius = 0.4;
  Color vignetteColor{0, 0, 0, 255};
  double blur = 0;
  double bloom = 0;
  double bloomThreshold = 0.7;
  double bloomRadius = 6;
  double pixelate = 1;
};

template <>
inline constexpr auto describe<SectionEffects> = Description{
    "SectionEffects", "Changes the finished picture of the sections that show its scene.",
    fields(
        field<&SectionEffects::camera>("camera", "If set, only that camera's sections.").declaredAs("Camera"),
        field<&SectionEffects::brightness>("brightness", "0 is black.").range(0, 16),
        field<&SectionEffects::contrast>("contrast", "0 is an even grey.").range(0, 16),
        field<&SectionEffects::saturation>("saturation", "0 leaves only greys.").range(0, 16),
        field<&SectionEffects::hue>("hue", "Turns colours about the colour wheel.").angle(),
        field<&SectionEffects::tint>("tint", "Multiplies the colours, as far as its alpha says."),
        field<&SectionEffects::vignette>("vignette", "How fully the corners are covered.").range(0, 1),
        field<&SectionEffects::vignetteRadius>("vignetteRadius",
                                               "Where that starts: 0 at the centre, 1 at the corners.")
            .range(0, 1),
        field<&SectionEffects::vignetteColor>("vignetteColor", "What covers them."),
        field<&SectionEffects::blur>("blur", "Screen pixels, as in CSS.").range(0, 256),
        field<&SectionEffects::bloom>("bloom", "How strongly bright things glow.").range(0, 4),
        field<&SectionEffects::bloomThreshold>("bloomThreshold", "What is darker than this does not glow.")
            .range(0, 1),
        field<&SectionEffects::bloomRadius>("bloomRadius", "The glow's blur.").range(0, 256),
        field<&SectionEffects::pixelate>("pixelate", "The side of a block, in screen pixels.")
            .range(1, 256))};

void drawSectionEffects(World& world, const ScenePass& pass);

}  // namespace orrery
