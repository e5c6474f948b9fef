#pragma once

#include <span>
#include <vector>

#include "core/render/commands.h"

namespace orrery::lighting {

/// Splits commands into two pictures, so that what glows can lie among what is lit. In the first, which the
/// light multiplies, what glows leaves a hole. The second has only what glows, with holes where lit things
/// cover it, and is added.
class GlowSplitter {
 public:
  void begin(const PixelBox& clip);
  /// Takes the next commands, which all glow as much.
  void add(std::span<const uint32_t> commands, double glow);

  std::vector<uint32_t> lit, glowing;
  /// The bounds of the second picture.
  PixelBox bounds;

 private:
  void addOne(std::span<const uint32_t> command, double glow);

  PixelBox clip_;
};

}  // namespace orrery::lighting
