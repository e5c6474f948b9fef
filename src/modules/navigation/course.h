#pragma once

#include "modules/navigation/flow_cache.h"

namespace orrery {

/// Places a map in its scene. In its space a cell is a unit square, along straight axes.
struct CellSpace {
  Matrix toScene;
  Matrix toCells;

  /// None if the map is scaled to nothing.
  static std::optional<CellSpace> of(const MapGrid& grid, const Pose& pose);
  /// Half the size in cells of the box around a box of the scene.
  [[nodiscard]] Vec2 extentOf(Vec2 halfSize) const;
};

/// Finds one walker's straight stretches over a map. The walker counts as a box that is at most a cell large:
/// a larger one walks a `CostGrid` whose cells span several. Points are in the scene.
class Course {
 public:
  struct Leg {
    /// Where to head for. The straight line to it is clear.
    Vec2 aim;
    /// The goal, or the nearest place to it where the walker fits.
    Vec2 end;
    /// In cells; infinite if there is no way.
    double wayLeft = 0;
    /// Whether no wall lies between it and `end`.
    bool isLast = false;
  };

  /// `extent` is half the walker's size, in cells.
  Course(Ground& ground, const CellSpace& space, Vec2 extent, Vec2 position);
  /// The cells that a walker of that extent needs.
  static Cell spanOf(const MapGrid& grid, Vec2 extent);

  [[nodiscard]] bool isOpenAt(Vec2 point) const { return costAt(cellAt(inCells(point))) > 0; }
  [[nodiscard]] bool isBesideWall() const { return !isClear(at_, at_, extent_ + Vec2{0.5, 0.5}); }
  [[nodiscard]] double cellSize() const { return std::sqrt(std::abs(space_->toScene.determinant())); }
  /// Within `lookDistance` pixels it looks for a straight line to the goal, however far that is.
  Leg legTo(Vec2 goal, double lookDistance);
  /// As much of `step` as walls allow, or else `fallback`.
  [[nodiscard]] Vec2 slide(Vec2 step, Vec2 fallback) const;

 private:
  [[nodiscard]] Vec2 inCells(Vec2 point) const { return space_->toCells.apply(point) - shift_; }
  [[nodiscard]] Vec2 inScene(Vec2 point) const { return space_->toScene.apply(point + shift_); }
  [[nodiscard]] Cell cellAt(Vec2 point) const;
  [[nodiscard]] Cell onMap(Cell cell) const { return ground_->grid.axes.moved({}, cell); }
  [[nodiscard]] Cell offMap(Cell cell) const;
  [[nodiscard]] bool isOutside(Cell cell) const { return !ground_->grid.tiles.area.contains(onMap(cell)); }
  [[nodiscard]] double costAt(Cell cell) const;
  /// Whether a box can go straight there, over cells that cost no more than `dearest`.
  [[nodiscard]] bool isClear(Vec2 from, Vec2 to, Vec2 extent, double dearest = never) const;
  /// The point nearest to `point` at which the walker lies wholly in the cell.
  [[nodiscard]] Vec2 within(Cell cell, Vec2 point) const;
  [[nodiscard]] std::optional<Cell> openCellNear(Vec2 point) const;
  [[nodiscard]] Vec2 fitted(Cell cell, Vec2 point) const;
  [[nodiscard]] Vec2 aimAlong(FlowField& field, Cell cell) const;

  Ground* ground_;
  const CellSpace* space_;
  Vec2 shift_;
  Vec2 extent_;
  Vec2 at_;
  /// Whether it or its goal is beyond the map's edge, which is otherwise a wall.
  bool mayLeave_;
};

}  // namespace orrery
