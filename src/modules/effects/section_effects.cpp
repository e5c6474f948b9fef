#include "modules/effects/section_effects.h"

#include "core/scene/screens.h"
#include "modules/effects/effect_commands.h"

namespace orrery {
namespace {

/// Hue and saturation by the matrices of CSS filters, then brightness, contrast and tint.
std::array<float, 12> gradingOf(const SectionEffects& given) {
  constexpr std::array luma{0.213, 0.715, 0.072};
  constexpr std::array turn{-0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072};
  const std::array tint{given.tint.r, given.tint.g, given.tint.b};
  const double kept = std::cos(given.hue) * given.saturation;
  const double turned = std::sin(given.hue) * given.saturation;
  std::array<float, 12> shares{};
  for (size_t row = 0; row < 3; row++) {
    const double tinted = 1 - (1 - tint[row] / 255.0) * given.tint.a / 255.0;
    for (size_t column = 0; column < 3; column++) {
      const double share =
          luma[column] + kept * ((row == column ? 1 : 0) - luma[column]) + turned * turn[row * 3 + column];
      shares[row * 4 + column] = static_cast<float>(share * given.brightness * given.contrast * tinted);
    }
    shares[row * 4 + 3] = static_cast<float>((1 - given.contrast) / 2 * tinted);
  }
  return shares;
}

effects::Filters filtersOf(const SectionEffects& given, double scale) {
  const bool grades = given.brightness != 1 || given.contrast != 1 || given.saturation != 1 ||
                      given.hue != 0 || (given.tint != white && given.tint.a != 0);
  return {.blur = static_cast<float>(given.blur * scale),
          .bloom = static_cast<float>(given.bloom),
          .bloomThreshold = static_cast<float>(given.bloomThreshold),
          .bloomRadius = static_cast<float>(given.bloomRadius * scale),
          .grades = grades ? 1U : 0U,
          .grading = gradingOf(given),
          .vignette = static_cast<float>(given.vignette),
          .vignetteRadius = static_cast<float>(given.vignetteRadius),
          .vignetteColor = std::bit_cast<uint32_t>(given.vignetteColor),
          .pixelate = static_cast<float>(given.pixelate > 1 ? given.pixelate * scale : 0)};
}

}  // namespace

void drawSectionEffects(World& world, const ScenePass& pass) {
  world.pool<SectionEffects>().forEach([&](const Row& row) {
    const auto& given = row.as<SectionEffects>();
    const Node* camera = cameraOf(world, pass.section);
    if (!row.shown() || camera == nullptr || row.owner->scene() != camera->scene()) return;
    if (given.camera != Id::none && given.camera != camera->id) return;
    const effects::Filters filters = filtersOf(given, pass.target.scale.x);
    if (filters.grades != 0 || filters.blur + filters.bloom + filters.vignette + filters.pixelate > 0)
      pass.buffer.add(effects::FilterCommand{.box = pass.target.clip, .filters = filters});
  });
}

}  // namespace orrery
