#include "core/scene/assets.h"

#include "core/base/matrix.h"

namespace orrery {

Frame Frame::cropped(const Rect& area) const {
  Frame result = *this;
  const Rect kept = intersection(trim, area);
  if (kept.empty()) {
    result.source = result.trim = {};
    return result;
  }
  Rect share{(kept.x - trim.x) / trim.width, (kept.y - trim.y) / trim.height, kept.width / trim.width,
             kept.height / trim.height};
  if (rotated && counterClockwise) share = {share.y, 1 - share.right(), share.height, share.width};
  if (rotated && !counterClockwise) share = {1 - share.bottom(), share.x, share.height, share.width};
  result.trim = kept;
  result.source = Matrix::of(source).bounds(share);
  return result;
}

Frame Frame::part(const Rect& area) const {
  // Plain images are the common case, and their cells must not pick up rounding errors.
  if (!rotated && trim == Rect{0, 0, source.width, source.height} && intersection(trim, area) == area) {
    return plain(image, {source.x + area.x, source.y + area.y, area.width, area.height});
  }
  Frame result = cropped(area);
  result.size = area.size();
  result.trim.x -= area.x;
  result.trim.y -= area.y;
  result.pivot.reset();
  result.borders = {};
  return result;
}

}  // namespace orrery
