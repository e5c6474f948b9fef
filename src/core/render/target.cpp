#include "core/render/target.h"

namespace orrery {

void Target::place(Quad& quad, const Matrix& toScreen, Edges edges) const {
  const Matrix& m = toScreen;
  const bool turned = !m.upright();
  if (turned && !m.quarterTurned()) {
    const Matrix device = toDevice(m);
    quad.a = static_cast<float>(device.a);
    quad.b = static_cast<float>(device.b);
    quad.c = static_cast<float>(device.c);
    quad.d = static_cast<float>(device.d);
    quad.x = static_cast<float>(device.x);
    quad.y = static_cast<float>(device.y);
    return;
  }
  const simd::F32 placed = placeUpright(
      Axes{m.x, m.y}, turned ? Axes{m.c, m.b} : Axes{m.a, m.d}, turned ? quad.sourceHeight : quad.sourceWidth,
      turned ? quad.sourceWidth : quad.sourceHeight, edges == Edges::onPixels);
  quad.x = placed[0];
  quad.y = placed[1];
  quad.a = quad.b = quad.c = quad.d = 0;
  (turned ? quad.c : quad.a) = placed[2];
  (turned ? quad.b : quad.d) = placed[3];
}

}  // namespace orrery
