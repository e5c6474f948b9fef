#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/base/look.h"
#include "core/schema/archive.h"

namespace orrery {

/// Gives each `ImageLook` in use a slot, which it keeps from frame to frame. Every buffer declares the slots
/// that it uses, so nothing here depends on what a player remembers.
class Looks {
 public:
  /// For a look with no image, which a module paints: how far it has got. It is blank in a new slot.
  struct Painted {
    /// That of the `Chunks`, since the player loses these images along with those.
    uint32_t generation = 0;
    size_t count = 0;
    uint64_t digest = 0;
  };

  void beginBuffer();
  /// The image that quads show it as. `swaps` are its pairs of colours.
  uint32_t imageOf(const ImageLook& look, std::span<const uint32_t> swaps);
  /// For each look of this buffer: its image, the number of its words, and those words.
  [[nodiscard]] std::span<const uint32_t> declarations() const { return declarations_; }
  Painted& paintedIn(uint32_t image) { return slots_[image - firstLookImage].painted; }
  void carry(Archive& archive);

 private:
  struct Slot {
    uint64_t digest = 0;
    uint32_t lastUse = 0;
    bool isTaken = false;
    Painted painted{};
  };

  uint32_t slotFor(uint64_t digest);

  uint32_t buffer_ = 0;
  std::vector<Slot> slots_;
  std::vector<uint32_t> free_;
  std::map<uint64_t, uint32_t> byDigest_;
  /// By the low bits of a digest, the slot that last had them. It saves most searches of `byDigest_`.
  std::vector<uint32_t> hints_;
  std::vector<uint32_t> declarations_;
};

}  // namespace orrery
