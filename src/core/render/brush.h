#pragma once

#include <bit>

#include "core/render/bounds.h"
#include "core/render/command_buffer.h"
#include "core/render/upright_sprite.h"
#include "core/scene/assets.h"

namespace orrery {

/// Where commands go, and the style that everything drawn with it takes on.
struct Brush {
  CommandBuffer& buffer;
  const Target& target;
  double opacity = 1;
  Blend blend = Blend::normal;
  Batching batch = Batching::automatic;

  /// A component's own blend mode beats the layer's.
  [[nodiscard]] Brush with(double ownOpacity, Blend ownBlend = Blend::normal) const {
    return {buffer, target, opacity * ownOpacity, ownBlend != Blend::normal ? ownBlend : blend, batch};
  }

  /// Draws a rectangle of an image's pixels where `toScreen` puts the unit square.
  void drawImage(uint32_t image, const Rect& source, const Matrix& toScreen, Color tint, Edges edges) const;
  /// Draws a frame. `toScreen` takes the pixels of its whole, untrimmed picture to the screen.
  void drawFrame(const Frame& frame, const Matrix& toScreen, Color tint, Edges edges) const;
  /// `toScreen` must not turn.
  void drawUpright(const UprightSprite& sprite, const Matrix& toScreen) const;

  /// Starts a shape, text or hook command, whose own coordinates `toDevice` takes to the target's.
  template <class Command>
  size_t place(Command command, const Matrix& toDevice) const {
    command.placed = {command.placed.op, sizeof command / 4, narrowed(toDevice), static_cast<float>(opacity),
                      static_cast<uint32_t>(blend)};
    return buffer.add(command);
  }

  static commands::Transform narrowed(const Matrix& m) {
    return {static_cast<float>(m.a), static_cast<float>(m.b), static_cast<float>(m.c),
            static_cast<float>(m.d), static_cast<float>(m.x), static_cast<float>(m.y)};
  }
};

}  // namespace orrery
