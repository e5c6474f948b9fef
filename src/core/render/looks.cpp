#include "core/render/looks.h"

#include <array>
#include <bit>
#include <utility>

#include "core/base/hasher.h"

namespace orrery {
namespace {

/// A look that no buffer has used for this many gives up its slot.
constexpr uint32_t idleBuffers = 128;
constexpr size_t hintCount = 4096;

}  // namespace

void Looks::beginBuffer() {
  declarations_.clear();
  if (++buffer_ % (idleBuffers / 4) != 0) return;
  for (uint32_t i = 0; i < slots_.size(); i++) {
    if (!slots_[i].isTaken || buffer_ - slots_[i].lastUse < idleBuffers) continue;
    byDigest_.erase(std::exchange(slots_[i], {}).digest);
    free_.push_back(i);
  }
}

void Looks::carry(Archive& archive) {
  archive(buffer_, slots_, free_);
  if (!archive.isReading()) return;
  byDigest_.clear();
  for (uint32_t i = 0; i < slots_.size(); i++) {
    if (slots_[i].isTaken) byDigest_.try_emplace(slots_[i].digest).first->second = i;
  }
}

uint32_t Looks::slotFor(uint64_t digest) {
  if (hints_.empty()) hints_.resize(hintCount);
  uint32_t& hint = hints_[digest % hintCount];
  if (hint < slots_.size() && slots_[hint].isTaken && slots_[hint].digest == digest) return hint;
  const auto [known, isNew] = byDigest_.try_emplace(digest);
  if (isNew) {
    if (free_.empty()) {
      free_.push_back(static_cast<uint32_t>(slots_.size()));
      slots_.emplace_back();
    }
    known->second = free_.back();
    free_.pop_back();
    slots_[known->second] = {digest, buffer_ - 1, true};
  }
  return hint = known->second;
}

uint32_t Looks::imageOf(const ImageLook& look, std::span<const uint32_t> swaps) {
  const auto words = std::bit_cast<std::array<uint32_t, sizeof(ImageLook) / 4>>(look);
  Hasher hasher;
  // The last word is the number of swaps, which the swaps themselves tell.
  for (size_t i = 0; i + 1 < words.size(); i += 2) hasher.addInteger(uint64_t{words[i]} << 32 | words[i + 1]);
  for (const uint32_t color : swaps) hasher.addInteger(color);
  const uint32_t slot = slotFor(hasher.digest());
  if (std::exchange(slots_[slot].lastUse, buffer_) != buffer_) {
    declarations_.push_back(firstLookImage + slot);
    declarations_.push_back(static_cast<uint32_t>(words.size() + swaps.size()));
    for (const uint32_t word : words) declarations_.push_back(word);
    for (const uint32_t color : swaps) declarations_.push_back(color);
  }
  return firstLookImage + slot;
}

}  // namespace orrery
