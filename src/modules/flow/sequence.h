#pragma once

#include <functional>

#include "modules/flow/step_runner.h"

namespace orrery {

/// Steps that run one after another. A `Timer` holds it, and gives it a name, a serial and a pause.
class Sequence final : public Routine {
 public:
  using Visit = std::function<void(const SequenceStep& step, StepProgress& progress)>;

  /// These give the timer that holds the sequence. `read` does not change the game.
  static Result<Timer> read(World& world, Node& owner, const Value& steps, const Value& options);
  static Result<Timer> load(const World& world, const Value& saved);

  /// None for a plain timer or tween.
  static Sequence* in(const Timer* timer) {
    return timer != nullptr ? static_cast<Sequence*>(timer->routine.get()) : nullptr;
  }

  /// Opens its first steps. None of them ends before the next tick's timers.
  void begin(World& world, Node& owner, double serial);
  void advance(World& world, Node& owner, double serial, double ticks, double tickRate) override;
  void skip(World& world, Node& owner, double serial, double tickRate) override;
  /// Visits each step that waits for a message or for its module.
  void forEachWaiting(const Visit& visit);
  /// Ends one of those steps.
  void finish(StepProgress& progress, std::optional<size_t> branch = {}) const;
  /// Opens the steps after those that were just finished.
  void listenOn(World& world, Node& owner, double serial);

  [[nodiscard]] double remaining(double tickRate) const override;
  [[nodiscard]] double progress(double tickRate) const override;
  void save(Value& saved) const override;
  void hash(Hasher& hasher) const override;

 private:
  /// Reads `message`, `data` and `repeat`, once `steps_` is set.
  Status readOptions(const Value& options);
  void play(StepRunner& runner);

  SequenceStep steps_;
  /// Of `steps_`, so that a long sequence costs no more to hash than a short one.
  uint64_t digest_ = 0;
  std::string message_;
  std::optional<Value> data_;
  /// Plays after this one; -1 is for ever.
  double repeat_ = 0;
  /// Ticks since this play began.
  double clock_ = 0;
  StepProgress progress_;
};

}  // namespace orrery
