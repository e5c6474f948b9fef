#pragma once

#include "core/render/command_buffer.h"
#include "core/render/drawing_order.h"
#include "core/render/view.h"

namespace orrery {

/// One drawing of a scene in a section.
struct ScenePass {
  const Node& section;
  const Node& scene;
  CommandBuffer& buffer;
  const Target& target;
  const View& view;
  const Placements& placements;
  /// Seconds of simulation.
  double time = 0;

  /// From an entity's space to the canvas's pixels, as this frame draws it.
  [[nodiscard]] Matrix toDevice(const World& world, const Node& entity) const {
    return target.toDevice(target.anchored(view.layerToScreen(*world.get<Layer>(*entity.layer)) *
                                           Matrix::of(view.poseOf(placements, entity))));
  }
};

/// How something takes the light.
struct Exposure {
  /// The share of its own colour that shows in the dark.
  double glow = 0;
  bool isHidden = false;
  /// Its whole layer is left out of the light.
  bool isUnlit = false;

  friend bool operator==(const Exposure&, const Exposure&) = default;
};

/// An extension that lights scenes.
class Shading {
 public:
  Shading() = default;
  Shading(const Shading&) = delete;
  Shading& operator=(const Shading&) = delete;

  /// False if the scene needs nothing. No other member is then called.
  virtual bool begin(const ScenePass& pass) = 0;
  /// The exposure of the first of some entities on a lit layer, and how many in a row have the same.
  [[nodiscard]] virtual std::pair<Exposure, size_t> exposureOf(std::span<const Ranked> entities) const = 0;
  /// The commands that are written from now on have this exposure.
  virtual void expose(CommandBuffer& buffer, Exposure exposure) = 0;
  virtual void finish(const ScenePass& pass) = 0;

 protected:
  ~Shading() = default;
};

/// An extension that adds commands after a section's layers and light.
struct SectionFinish {
  void (*draw)(World& world, const ScenePass& pass);
};

}  // namespace orrery
