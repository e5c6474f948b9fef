#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace orrery {

/// A symmetric, positive definite matrix with three unknowns for each node of a graph, and entries only
/// between neighbours. It is solved by LDLᵀ, in time that grows as the graph does.
class SparseMatrix {
 public:
  using Edge = std::pair<int32_t, int32_t>;

  /// None for a graph that is too tangled to solve quickly, such as a large net.
  static std::optional<SparseMatrix> of(size_t nodes, std::span<const Edge> edges);

  /// Where a node's three unknowns begin.
  [[nodiscard]] size_t placeOf(size_t node) const { return 3 * order_[node]; }
  void clear();
  /// Of two places of one node, or of neighbours.
  double& at(size_t row, size_t column);
  /// Replaces the right-hand side by the solution, and uses the entries up.
  void solve(std::span<double> values);

 private:
  struct Entry {
    size_t column = 0;
    double value = 0;
  };

  std::vector<size_t> order_;
  /// Row by row, from the diagonal on.
  std::vector<Entry> entries_;
  std::vector<size_t> rowStarts_;
};

}  // namespace orrery
