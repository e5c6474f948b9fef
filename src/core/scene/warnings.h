#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/world/world.h"

namespace orrery {

/// Faults that the game can continue after, with something missing. The host passes them to `onError`, and
/// never throws them. They are not state.
class Warnings {
 public:
  /// True only the first time for a topic, so that a fault which a thousand entities share is reported once.
  [[nodiscard]] bool isNew(std::string topic) { return topics_.insert(std::move(topic)).second; }
  void add(const World& world, const Node& about, Status problem) {
    problem.error().text.insert(0, concat("On ", world.label(about), ": "));
    waiting.push_back(std::move(problem.error()));
  }

  std::vector<Diagnostic> waiting;

 private:
  std::set<std::string> topics_;
};

}  // namespace orrery
