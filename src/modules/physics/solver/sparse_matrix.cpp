#include "modules/physics/solver/sparse_matrix.h"

#include <algorithm>
#include <functional>

#include "core/base/sorting.h"

namespace orrery {
namespace {

/// Eliminating a node costs the square of the number of its neighbours.
constexpr size_t maxNeighbours = 12;
constexpr size_t unplaced = SIZE_MAX;

class Graph {
 public:
  explicit Graph(size_t nodes) : neighbours(nodes) {}

  void connect(size_t a, size_t b) {
    if (neighbours[a].size() > neighbours[b].size()) std::swap(a, b);
    if (std::ranges::find(neighbours[a], b) != neighbours[a].end()) return;
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  }

  /// Its neighbours become each other's. It keeps its own list of them.
  void eliminate(size_t node) {
    const std::vector<size_t>& others = neighbours[node];
    for (size_t i = 0; i < others.size(); ++i) {
      std::erase(neighbours[others[i]], node);
      for (size_t j = 0; j < i; ++j) connect(others[i], others[j]);
    }
  }

  std::vector<std::vector<size_t>> neighbours;
};

}  // namespace

std::optional<SparseMatrix> SparseMatrix::of(size_t nodes, std::span<const Edge> edges) {
  Graph graph(nodes);
  for (const auto& [a, b] : edges) graph.connect(a, b);

  // Those with the fewest neighbours go first, so that a tree or a chain gains no entries.
  SparseMatrix matrix;
  matrix.order_.assign(nodes, unplaced);
  std::vector<size_t> placed;
  for (size_t most = 1; placed.size() < nodes;) {
    const size_t before = placed.size();
    for (size_t node = nodes; node-- > 0;) {
      if (matrix.order_[node] != unplaced || graph.neighbours[node].size() > most) continue;
      matrix.order_[node] = placed.size();
      placed.push_back(node);
      graph.eliminate(node);
    }
    if (most == 1 || placed.size() == before) ++most;
    if (most > maxNeighbours) return {};
  }

  for (const size_t node : placed) {
    std::vector<size_t>& later = graph.neighbours[node];
    for (size_t& other : later) other = matrix.placeOf(other);
    later.push_back(matrix.placeOf(node));
    sortBy(later, std::identity());
    for (size_t row = later[0]; row < later[0] + 3; ++row) {
      matrix.rowStarts_.push_back(matrix.entries_.size());
      for (const size_t first : later) {
        for (size_t column = std::max(first, row); column < first + 3; ++column)
          matrix.entries_.push_back({column});
      }
    }
  }
  matrix.rowStarts_.push_back(matrix.entries_.size());
  return matrix;
}

void SparseMatrix::clear() {
  for (Entry& entry : entries_) entry.value = 0;
}

double& SparseMatrix::at(size_t row, size_t column) {
  if (row > column) std::swap(row, column);
  Entry* entry = &entries_[rowStarts_[row]];
  while (entry->column != column) ++entry;
  return entry->value;
}

void SparseMatrix::solve(std::span<double> values) {
  const auto rowAt = [&](size_t row) {
    return std::span(entries_).subspan(rowStarts_[row], rowStarts_[row + 1] - rowStarts_[row]);
  };
  for (size_t row = 0; row < values.size(); ++row) {
    const std::span<const Entry> pivots = rowAt(row);
    for (size_t i = 1; i < pivots.size(); ++i) {
      const double factor = pivots[i].value / pivots[0].value;
      values[pivots[i].column] -= factor * values[row];
      Entry* target = &entries_[rowStarts_[pivots[i].column]];
      for (const Entry& source : pivots.subspan(i)) {
        while (target->column != source.column) ++target;
        target->value -= factor * source.value;
      }
    }
  }
  for (size_t row = values.size(); row-- > 0;) {
    const std::span<const Entry> entries = rowAt(row);
    for (const Entry& entry : entries.subspan(1)) values[row] -= entry.value * values[entry.column];
    values[row] /= entries[0].value;
  }
}

}  // namespace orrery
