#include "core/render/command_buffer.h"

#include <algorithm>
#include <cmath>

namespace orrery {

void CommandBuffer::begin(const commands::SectionHeader& header) {
  size_ = 0;
  runKind_ = noRun;
  looks.beginBuffer();
  add(header);
}

std::span<const uint32_t> CommandBuffer::finish() {
  add(commands::Op::end);
  if (const auto declared = looks.declarations(); !declared.empty()) {
    const size_t start = append(declared.data(), declared.size_bytes());
    add(commands::Op::end);
    words_[offsetof(commands::SectionHeader, looks) / 4] = static_cast<uint32_t>(start);
  }
  return since(0);
}

size_t CommandBuffer::append(const void* bytes, size_t count) {
  const size_t start = size_;
  if (count > 0) std::memcpy(reserve((count + 3) / 4), bytes, count);
  return start;
}

void CommandBuffer::extend(size_t start, const void* bytes, size_t count) {
  append(bytes, count);
  words_[start + offsetof(commands::Placed, words) / 4] = static_cast<uint32_t>(size_ - start);
}

std::span<const uint32_t> CommandBuffer::since(size_t start) {
  closeRun();
  return {words_.data() + start, size_ - start};
}

void CommandBuffer::takeBack(size_t start) {
  runKind_ = noRun;
  size_ = start;
}

void CommandBuffer::grow(size_t words) { words_.resize(2 * (size_ + words)); }

void CommandBuffer::noteTint(uint32_t tint) {
  auto seen = tintsSeen_[tint * 0x9e3779b1 >> 21];
  if (!seen) run_.tints++;
  seen = true;
}

void CommandBuffer::openRun(const Target& target, Blend blend, Batching batch, uint32_t kind) {
  closeRun();
  if (run_.tints > 0) tintsSeen_.reset();
  run_ = {.blend = static_cast<uint32_t>(blend), .batch = static_cast<uint32_t>(batch)};
  runStart_ = append(&run_, sizeof run_);
  runKind_ = kind;
  runClip_ = target.clip;
  runEdges_ = simd::splat(INFINITY);
}

void CommandBuffer::closeRun() {
  if (runKind_ == noRun) return;
  using namespace simd;
  const F32 clip = toFloat(as<I32>(runClip_));
  const F32 edges =
      clamp(floor(runEdges_) * F32{1, 1, -1, -1}, __builtin_shufflevector(clip, clip, 0, 1, 0, 1),
            __builtin_shufflevector(clip, clip, 2, 3, 2, 3));
  run_.box = as<PixelBox>(__builtin_convertvector(edges, I32));
  run_.count = static_cast<uint32_t>(((size_ - runStart_) * 4 - sizeof run_) / sizeof(Quad));
  std::memcpy(&words_[runStart_], &run_, sizeof run_);
  runKind_ = noRun;
}

}  // namespace orrery
