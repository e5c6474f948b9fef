#pragma once

#include <bit>

#include "core/render/bounds.h"
#include "core/render/command_buffer.h"
#include "core/render/upright_sprite.h"
#include "core/scene/assets.h"

namespace orrery {

/// The buffer that commands go to, and the style that applies to all of them.
struct Brush {
  CommandBuffer& buffer;
  const Target& target;
  double opacity = 1;
  Blend blend = Blend::normal;
  Batching batch = Batching::automatic;

  /// A component's own blend mode overrides the layer's.
  [[nodiscard]] Brush with(double ownOpacity, Blend ownBlend = Blend::normal) const {
    return {buffer, target, opacity * ownOpacity, ownBlend != Blend::normal ? ownBlend : blend, batch};
  }

  /// Draws a rectangle of an image. `toScreen` maps the unit square to its place on the screen.
  void drawImage(uint32_t image, const Rect& source, const Matrix& toScreen, Color tint, Edges edges) const;
  /// Draws a frame. `toScreen` maps the pixels of its untrimmed picture to the screen.
  void drawFrame(const Frame& frame, const Matrix& toScreen, Color tint, Edges edges) const;
  /// `toScreen` must not rotate.
  void drawUpright(const UprightSprite& sprite, const Matrix& toScreen) const;

  /// Whether `drawUpright` would show the layer's pixels as the canvas's, and leave colours alone.
  [[nodiscard]] bool isOneToOne(const Matrix& toScreen) const {
    return target.pixelArt && target.scale == Vec2{1, 1} && target.offset == Vec2{} && opacity == 1 &&
           toScreen.a == 1 && toScreen.d == 1;
  }

  /// Starts a shape, text or hook command. `toDevice` maps its local coordinates to device pixels.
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
