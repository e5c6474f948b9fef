#include "core/engine/module.h"
#include "core/scene/extension_points.h"
#include "modules/effects/canvas.h"
#include "modules/effects/effect_commands.h"
#include "modules/effects/mask.h"
#include "modules/effects/palette.h"
#include "modules/effects/section_effects.h"
#include "modules/effects/trail.h"

namespace orrery {
namespace {

constexpr Recoloring paletteSwaps{listPaletteSwaps};
constexpr SectionFinish sectionEffects{drawSectionEffects};
/// A trail need not be near its entity, so it culls itself.
constexpr Drawing trailDrawing{
    .bounds = [](const World& /*world*/, const Row& /*row*/) { return std::optional(endless); },
    .draw = drawTrail,
    .isBehind = true};
constexpr TeleportListener trailsBreak{breakTrails};
constexpr Grouping masking{maskOver, drawMasked};
constexpr Drawing canvasDrawing{canvasBounds, drawCanvas};

// These run in the compositor's instance, which holds no game.

effects::Filters givenFilters;
Bitmap filteredPicture;

const void* reserveFilters() { return &givenFilters; }

const void* reserveFiltered(int width, int height) {
  filteredPicture.resize(width, height);
  return filteredPicture.at(0, 0);
}

void runFilters(double enlargement) {
  effects::applyFilters(filteredPicture, givenFilters, static_cast<float>(enlargement));
}

/// In 32-bit words.
void shareLayout(Module& module, const char* name, std::initializer_list<Member> offsets) {
  Value all = Value::object();
  for (const auto& [member, bytes] : offsets) all.append(member, bytes.number() / 4);
  module.constants(name, std::move(all));
}

void shareLayouts(Module& module) {
  using namespace effects;
  shareLayout(
      module, "FilterField",
      {ORRERY_AT(FilterCommand, box), ORRERY_AT(FilterCommand, filters), {"end", sizeof(FilterCommand)}});
  shareLayout(
      module, "MaskField",
      {ORRERY_AT(MaskCommand, box), ORRERY_AT(MaskCommand, inverted), {"commands", sizeof(MaskCommand)}});
  shareLayout(module, "PaintField",
              {ORRERY_AT(PaintCommand, image),
               ORRERY_AT(PaintCommand, width),
               ORRERY_AT(PaintCommand, height),
               ORRERY_AT(PaintCommand, continues),
               ORRERY_AT(PaintCommand, digest),
               {"commands", sizeof(PaintCommand)}});
}

}  // namespace

void installEffects(Module& module) {
  module.component<Palette>().with(paletteSwaps);
  module.component<SectionEffects>();
  module.extend(sectionEffects);
  module.component<Mask>().with(masking);

  module.component<Trail>()
      .with(trailDrawing)
      .method<&clearTrail>("clear", "Removes what it has left behind.");
  module.step<&restTrails>(Stage::begin, WhilePaused::runs);
  module.step<&updateTrails>(Stage::end);
  module.extend(trailsBreak);

  ComponentEntry& canvas = module.component<Canvas>().with(canvasDrawing);
  canvas.method<&drawOnCanvas>("draw",
                               "Copies the sprites and shapes of an entity and its descendants into the "
                               "image, where they lie over it now.",
                               argument("entity"));
  canvas.method<&eraseFromCanvas>("erase", "Makes the image transparent where `draw` would draw.",
                                  argument("entity"));
  canvas.method<&clearCanvas>("clear", "Makes the whole image transparent.");

  module.function<&reserveFilters>("compositorReserveFilters");
  module.function<&reserveFiltered>("compositorReserveFiltered", "width height");
  module.function<&runFilters>("compositorRunFilters", "enlargement");
  shareLayouts(module);
}

}  // namespace orrery
