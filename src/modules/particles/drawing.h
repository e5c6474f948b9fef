#pragma once

#include "core/render/drawing.h"

namespace orrery {

/// The host paints the shapes of particles on one sheet. The square is at the left edge. Each round shape has
/// a row, where its side doubles from `smallest` to `largest`, and starts two sides from that edge.
namespace particles::sheet {
inline constexpr double squareTop = 16;
inline constexpr double squareSide = 8;
inline constexpr double circleTop = 2;
inline constexpr double glowTop = 132;
inline constexpr double smallest = 4;
inline constexpr double largest = 128;
}  // namespace particles::sheet

/// Draws an Emitter's particles: plain squares as one command of `Dot`s, and anything else as quads.
void drawEmitter(const DrawContext& context, const Brush& brush, const Row& row,
                 const Matrix& entityToScreen);

}  // namespace orrery
