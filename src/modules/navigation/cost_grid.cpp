#include "modules/navigation/cost_grid.h"

namespace orrery {

double CostGrid::read(Cell first) const {
  double highest = 0;
  for (int32_t y = 0; y < span.y; ++y) {
    for (int32_t x = 0; x < span.x; ++x) {
      const Cell cell = axes.moved(first, {x, y});
      const double cost = tiles.area.contains(cell) ? tiles.costOf(cell) : 0;
      if (cost <= 0) return 0;
      highest = std::max(highest, cost);
    }
  }
  return highest;
}

}  // namespace orrery
