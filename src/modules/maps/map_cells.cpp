#include "modules/maps/map_cells.h"

namespace orrery {
namespace {

constexpr int32_t withinBlock = Cells::blockSide - 1;

int64_t keyOf(Cell cell) { return (cell.y & ~withinBlock) * (int64_t{1} << 32) + (cell.x & ~withinBlock); }
size_t indexOf(Cell cell) { return (cell.y & withinBlock) * Cells::blockSide + (cell.x & withinBlock); }

}  // namespace

Gid Cells::at(Cell cell) const {
  if (!extent_.contains(cell)) return 0;
  if (const int64_t key = keyOf(cell); key != last_.key) {
    const auto found = blocks_.find(key);
    if (found == blocks_.end()) return 0;
    last_.key = key;
    last_.block = &found->second;
  }
  return last_.block->gids[indexOf(cell)];
}

bool Cells::hasBlockAt(Cell cell) const { return blocks_.contains(keyOf(cell)); }

void Cells::set(Cell cell, Gid gid) {
  if (gid == 0 && at(cell) == 0) return;
  Block& block = blocks_[keyOf(cell)];
  Gid& held = block.gids[indexOf(cell)];
  if (held == gid) return;
  if (held == 0) ++count_;
  if (gid == 0) --count_;
  held = gid;
  const Cell first{cell.x & ~withinBlock, cell.y & ~withinBlock};
  block.box = {first.x, first.y, first.x + blockSide, first.y + blockSide};
  block.revision = ++revision_;
  extent_.include({cell.x, cell.y, cell.x + 1, cell.y + 1});
}

bool Cells::addBlock(Cell first, const BlockValues& gids) {
  const CellBox box{first.x, first.y, first.x + blockSide, first.y + blockSide};
  if (!blocks_.try_emplace(keyOf(first), Block{box, ++revision_, gids}).second) return false;
  for (int32_t y = box.top; y < box.bottom; ++y) {
    for (int32_t x = box.left; x < box.right; ++x) {
      if (gids[indexOf({x, y})] == 0) continue;
      ++count_;
      extent_.include({x, y, x + 1, y + 1});
    }
  }
  return true;
}

void Cells::collect(const CellBox& box, std::vector<CellValue>& out) const {
  if (box.empty()) return;
  auto next = blocks_.lower_bound(keyOf({box.left, box.top}));
  while (next != blocks_.end() && next->second.box.top < box.bottom) {
    const Block& block = next->second;
    if (block.box.right <= box.left || block.box.left >= box.right) {
      next = blocks_.lower_bound(
          keyOf({box.left, block.box.left < box.left ? block.box.top : block.box.bottom}));
      continue;
    }
    for (int32_t y = std::max(box.top, block.box.top); y < std::min(box.bottom, block.box.bottom); ++y) {
      for (int32_t x = std::max(box.left, block.box.left); x < std::min(box.right, block.box.right); ++x) {
        if (const Gid gid = block.gids[indexOf({x, y})]; gid != 0) out.push_back({{x, y}, gid});
      }
    }
    ++next;
  }
}

void Cells::blocksChangedSince(uint32_t revision, std::vector<CellBox>& out) const {
  for (const auto& [key, block] : blocks_) {
    if (block.revision > revision) out.push_back(block.box);
  }
}

}  // namespace orrery
