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
std::vector<uint32_t> lookWords;

const void* beginImage(uint32_t image, int width, int height) {
  return compositor.beginImage(image, width, height);
}

bool finishImage(uint32_t image) { return compositor.finishImage(image); }

void removeImage(uint32_t image) { compositor.removeImage(image); }

const void* reserveLook(uint32_t words) {
  lookWords.resize(words);
  return lookWords.data();
}

const void* beginLook(uint32_t image) {
  ImageLook look;
  std::memcpy(static_cast<void*>(&look), lookWords.data(), sizeof look);
  return compositor.beginLook(image, look, std::span(lookWords).subspan(sizeof look / 4));
}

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
  module.function<&reserveLook>("compositorReserveLook", "words");
  module.function<&beginLook>("compositorBeginLook", "image");
  const auto word = [](const char* name, size_t bytes) { return constant(name, bytes / 4); };
  module.constants(
      "LookField",
      Value::object({word("image", offsetof(ImageLook, image)), word("x", offsetof(ImageLook, x)),
                     word("y", offsetof(ImageLook, y)), word("width", offsetof(ImageLook, width)),
                     word("height", offsetof(ImageLook, height)), word("tint", offsetof(ImageLook, tint)),
                     word("fill", offsetof(ImageLook, fill)), word("outline", offsetof(ImageLook, outline)),
                     word("sixteenths", offsetof(ImageLook, sixteenths))}));
  module.constants("firstLookImage", firstLookImage);
  module.function<&reserveQuads>("compositorReserveQuads", "count");
  module.function<&beginPicture>("compositorBegin", "left top right bottom smooth additive backdrop");
  module.function<&band>("compositorBand", "band");
  module.function<&reserveDots>("compositorReserveDots", "count");
  module.function<&runDots>("compositorRunDots", "left top right bottom additive backdrop");
}

}  // namespace orrery::calls
