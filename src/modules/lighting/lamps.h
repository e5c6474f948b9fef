#pragma once

#include "modules/lighting/casters.h"

namespace orrery::lighting {

/// Turns the Lights that a section shows into what a `LightMap` takes.
class Lamps {
 public:
  /// Fills in all of the command but its length and its glow.
  commands::Shade gather(const World& world, const ScenePass& pass);
  /// Each `Lamp` with its edges.
  [[nodiscard]] std::span<const uint32_t> words() const { return words_; }

 private:
  struct Shown {
    Lamp lamp;
    /// Set if it has shadows.
    std::optional<Rect> area;
  };

  void append(const void* bytes, size_t count);

  std::vector<Shown> shown_;
  std::vector<ShadowEdge> edges_;
  std::vector<uint32_t> words_;
  Casters casters_;
};

}  // namespace orrery::lighting
