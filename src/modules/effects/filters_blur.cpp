#include "modules/effects/filters_blur.h"

#include <algorithm>

#include "core/raster/pixels.h"

namespace orrery::effects {
namespace {

using namespace simd;

/// One pixel, with a channel in each lane.
I32 unpacked(uint32_t pixel) {
  return as<I32>(__builtin_shufflevector(as<U8>(U32{pixel}), U8{}, 0, 16, 16, 16, 1, 16, 16, 16, 2, 16, 16,
                                         16, 3, 16, 16, 16));
}

uint32_t packed(F32 channels) {
  const U8 bytes = as<U8>(rounded(clamp(channels, F32{}, splat(255))));
  return as<U32>(__builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))[0];
}

/// A box filter whose two outermost pixels count only in part, so that it can have any variance.
struct BoxFilter {
  explicit BoxFilter(float variance) : reach(static_cast<int>(std::sqrt(12 * variance + 1) / 2 - 0.5F)) {
    const auto r = static_cast<float>(reach);
    rim = (2 * r + 1) * (r * (r + 1) - 3 * variance) / (6 * (variance - (r + 1) * (r + 1)));
    share = 1 / (2 * r + 1 + 2 * rim);
  }

  /// Works in place, and shortens the line by `reach + 1` at either end. Returns its new length.
  int apply(F32* line, int length) const {
    const int span = 2 * reach + 2;
    F32 sum{};
    for (int i = 1; i < span; i++) sum += line[i];
    for (int i = 0; i < length - span; i++) {
      line[i] = (sum + (line[i] + line[i + span]) * rim) * share;
      sum += line[i + span] - line[i + 1];
    }
    return length - span;
  }

  int reach;
  float rim;
  float share;
};

/// Blurs each row, and writes it as a column.
void blurAndTranspose(Bitmap& to, const Bitmap& from, const BoxFilter box) {
  constexpr int passes = 3;
  const int margin = passes * (box.reach + 1);
  const int width = from.width();
  to.resize(from.height(), width);
  std::vector<F32> line(static_cast<size_t>(width + 2 * margin));
  for (int y = 0; y < from.height(); y++) {
    const uint32_t* const row = from.at(0, y);
    for (int x = 0; x < width; x++) line[margin + x] = toFloat(unpacked(row[x]));
    std::fill_n(line.begin(), margin, line[margin]);
    std::fill_n(line.end() - margin, margin, line[margin + width - 1]);
    int length = width + 2 * margin;
    for (int pass = 0; pass < passes; pass++) length = box.apply(line.data(), length);
    uint32_t* column = to.at(y, 0);
    for (int x = 0; x < width; x++, column += from.height()) *column = packed(line[x]);
  }
}

U32 between(U32 from, U32 to, U16 share) {
  using namespace pixels;
  return as<U32>(mix(redBlue(from), redBlue(to), share) | mix(greenAlpha(from), greenAlpha(to), share) << 8);
}

/// The two small pixels that a large one lies between, and the second's share of 256.
struct Neighbours {
  Neighbours(int at, int factor, int count) {
    const int place = std::clamp((2 * at + 1) * 128 / factor - 128, 0, (count - 1) * 256);
    first = place >> 8;
    second = std::min(first + 1, count - 1);
    share = static_cast<uint16_t>(place & 255);
  }
  int first, second;
  uint16_t share;
};

/// Bilinear, first along the rows into `wide`.
void enlarge(Bitmap& picture, const Bitmap& small, Bitmap& wide, int factor) {
  const int width = picture.width();
  std::vector<Neighbours> columns;
  columns.reserve(width + lanes);
  for (int x = 0; x < width + lanes; x++) columns.emplace_back(x, factor, small.width());
  wide.resize(width, small.height());
  for (int y = 0; y < small.height(); y++) {
    const uint32_t* const row = small.at(0, y);
    for (int x = 0; x < width; x += lanes) {
      const Neighbours* const at = &columns[x];
      store(wide.at(x, y),
            between(U32{row[at[0].first], row[at[1].first], row[at[2].first], row[at[3].first]},
                    U32{row[at[0].second], row[at[1].second], row[at[2].second], row[at[3].second]},
                    pixels::perChannel(U32{at[0].share, at[1].share, at[2].share, at[3].share})));
    }
  }
  for (int y = 0; y < picture.height(); y++) {
    const Neighbours rows(y, factor, small.height());
    const uint32_t* const above = wide.at(0, rows.first);
    const uint32_t* const below = wide.at(0, rows.second);
    uint32_t* const row = picture.at(0, y);
    for (int x = 0; x < width; x += lanes)
      store(row + x, between(load(above + x), load(below + x), U16{} + rows.share));
  }
}

}  // namespace

void shrink(Bitmap& small, const Bitmap& picture, int factor) {
  const int width = picture.width();
  small.resize((width + factor - 1) / factor, (picture.height() + factor - 1) / factor);
  for (int y = 0; y < small.height(); y++) {
    const int rows = std::min(factor, picture.height() - y * factor);
    for (int x = 0; x < small.width(); x++) {
      const int columns = std::min(factor, width - x * factor);
      const uint32_t* row = picture.at(x * factor, y * factor);
      I32 sum{};
      for (int down = 0; down < rows; down++, row += width) {
        for (int across = 0; across < columns; across++) sum += unpacked(row[across]);
      }
      *small.at(x, y) = packed(toFloat(sum) / static_cast<float>(rows * columns));
    }
  }
}

void blur(Bitmap& picture, float deviation) {
  static Bitmap small;
  static Bitmap turned;
  // A wide blur leaves no detail that a smaller picture would lose.
  const int factor = std::clamp(static_cast<int>(deviation / 1.5F), 1, 16);
  if (factor > 1) shrink(small, picture, factor);
  Bitmap& blurred = factor > 1 ? small : picture;
  // Shrinking and enlarging blur too, by a variance of a quarter of a small pixel.
  const float own = deviation / static_cast<float>(factor);
  const BoxFilter box((own * own - (factor > 1 ? 0.25F : 0)) / 3);
  blurAndTranspose(turned, blurred, box);
  blurAndTranspose(blurred, turned, box);
  if (factor > 1) enlarge(picture, small, turned, factor);
}

}  // namespace orrery::effects
