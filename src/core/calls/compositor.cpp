// The compositor runs in an instance of the module that holds no game. web/canvas/compositor.ts calls it.

#include "core/raster/compositor.h"
#include "core/calls/calls.h"
#include "core/raster/dots.h"

namespace orrery::calls {
namespace {

Compositor compositor;
std::vector<Quad> quads;
std::vector<Dot> dots;
Bitmap dotPicture;

const void* beginImage(uint32_t image, int width, int height) {
  return compositor.beginImage(image, width, height);
}

bool finishImage(uint32_t image) { return compositor.finishImage(image); }

void removeImage(uint32_t image) { compositor.removeImage(image); }

const void* reserveQuads(uint32_t count) {
  quads.resize(count);
  return quads.data();
}

/// Gives the number of rows in each band.
int beginPicture(int left, int top, int right, int bottom, bool smooth, bool additive, int backdrop) {
  const CompositeStyle style{smooth, additive, static_cast<uint32_t>(backdrop)};
  return compositor.begin(quads, {left, top, right, bottom}, style);
}

const void* band(int number) { return compositor.band(number); }

const void* reserveDots(uint32_t count) {
  dots.resize(count);
  return dots.data();
}

const void* runDots(int left, int top, int right, int bottom, bool additive, int backdrop) {
  compositeDots(dotPicture, dots, {left, top, right, bottom},
                {false, additive, static_cast<uint32_t>(backdrop)});
  return dotPicture.at(0, 0);
}

}  // namespace

void addCompositor(Module& module) {
  module.function<&beginImage>("compositorBeginImage", "image width height");
  module.function<&finishImage>("compositorFinishImage", "image");
  module.function<&removeImage>("compositorRemoveImage", "image");
  module.function<&reserveQuads>("compositorReserveQuads", "count");
  module.function<&beginPicture>("compositorBegin", "left top right bottom smooth additive backdrop");
  module.function<&band>("compositorBand", "band");
  module.function<&reserveDots>("compositorReserveDots", "count");
  module.function<&runDots>("compositorRunDots", "left top right bottom additive backdrop");
}

}  // namespace orrery::calls
