#pragma once

#include "core/engine/engine.h"
#include "modules/lighting/glow.h"
#include "modules/lighting/lamps.h"

namespace orrery::lighting {

/// Puts a scene's light and fog among its commands.
class SceneShading final : public Shading {
 public:
  explicit SceneShading(Engine& engine);

  bool begin(const ScenePass& pass) override;
  /// For an editor, where fog would hide what is being edited.
  bool beginWithoutFog(const ScenePass& pass);
  [[nodiscard]] std::pair<Exposure, size_t> exposureOf(std::span<const Ranked> entities) const override;
  void expose(CommandBuffer& buffer, Exposure exposure) override;
  void finish(const ScenePass& pass) override;

 private:
  /// The words of the buffer that have one exposure.
  struct Stretch {
    size_t start, end;
    Exposure exposure;
  };

  [[nodiscard]] Exposure exposureOf(const Node& entity) const;
  /// Writes the stretches' commands again, and then the light. `taken_` is a copy of the buffer from `first`
  /// on.
  void shade(const ScenePass& pass, std::span<const Stretch> stretches, size_t first);

  World& world_;
  bool isDark_ = false;
  std::vector<const Row*> fogs_;
  std::vector<Stretch> stretches_;
  std::vector<uint32_t> taken_;
  Lamps lamps_;
  GlowSplitter splitter_;
};

}  // namespace orrery::lighting
