#include "core/render/gradients.h"

#include "core/scene/gradient.h"

namespace orrery {
namespace {

/// Parsing allocates, so gradients are cached, and an ordinary frame finds them all here.
const Gradient& parsed(const Value& value, uint64_t digest) {
  struct Entry {
    uint64_t digest = 0;
    Gradient gradient;
  };
  static std::vector<Entry> entries;
  for (const Entry& entry : entries) {
    if (entry.digest == digest) return entry.gradient;
  }
  if (entries.size() == 128) entries.clear();
  Entry& entry = entries.emplace_back(digest);
  // It was checked when it was written. One that is wrong all the same has no stops, and paints nothing.
  (void)readGradient(value, entry.gradient);
  return entry.gradient;
}

}  // namespace

void appendGradient(CommandBuffer& buffer, size_t start, const Value& gradient, const Rect& box) {
  if (gradient.isNull()) return;
  Hasher hasher;
  gradient.hash(hasher);
  const Gradient& read = parsed(gradient, hasher.digest());
  const Vec2 from = Matrix::of(box).apply(read.from);
  const Vec2 to = read.radial ? Vec2{read.radius * std::max(box.width, box.height) / 2, 0}
                              : Matrix::of(box).apply(read.to);
  for (const double number : {from.x, from.y, to.x, to.y}) hasher.addNumber(number);
  const commands::Gradient command{.id = std::bit_cast<std::array<uint32_t, 2>>(hasher.digest()),
                                   .radial = read.radial ? 1U : 0U,
                                   .line = {static_cast<float>(from.x), static_cast<float>(from.y),
                                            static_cast<float>(to.x), static_cast<float>(to.y)},
                                   .stops = read.count};
  buffer.extend(start, &command, sizeof command);
  buffer.extend(start, read.stops.data(), read.count * sizeof(Gradient::Stop));
}

void fillView(const Brush& brush, const Value& gradient) {
  const PixelBox& clip = brush.target.clip;
  const commands::Shape command{
      .box = {0, 0, static_cast<float>(clip.width()), static_cast<float>(clip.height())},
      .gradients = commands::fillGradient};
  const size_t start =
      brush.place(command, {.x = static_cast<double>(clip.left), .y = static_cast<double>(clip.top)});
  appendGradient(brush.buffer, start, gradient, {0, 0, command.box[2], command.box[3]});
}

}  // namespace orrery
