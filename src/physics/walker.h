#pragma once

#include "physics/character.h"
#include "physics/mirror.h"
#include "physics/mover.h"
#include "physics/touches.h"

namespace orrery {

/// Moves a character through one tick, after everything but other characters has moved. Unlike a dynamic
/// body, it goes exactly where its velocity takes it until something is in the way.
class Walker {
 public:
  /// A solid part that has glided in this tick, and all that it may have covered.
  struct Sweeper {
    Part* part = nullptr;
    Rect covered{};
  };

  /// What the characters of one step share.
  struct Step {
    World& world;
    Mirror& mirror;
    Touches& touches;
    double dt = 0;
    uint64_t number = 0;
    std::span<const Sweeper> sweepers{};
  };

  Walker(Rigid& rigid, const Step& step);

  /// `carrier` is what it stands on.
  void walk(const Rigid* carrier);

 private:
  /// The most surfaces that one movement slides along.
  static constexpr int maxSlides = 8;

  /// One push, as it passes from character to character.
  struct Shove {
    const Rigid* source = nullptr;
    /// Bounds the work in a jammed crowd, and the depth of the calls.
    int passesLeft = 200;
  };

  // How other things move it, in walker_shoving.cpp.
  void ride(const Rigid& carrier);
  void yieldToSweepers(const Rigid* carrier, Vec2 placedBy);
  void yieldTo(Part& part, Vec2 ownTravel);
  void giveWay(Vec2 normal, double depth, Shove& shove);
  bool passOn(const Bump& stop, Vec2 left, Shove& shove);

  // How it moves itself.
  void allowForGrowth(bool wasPlaced);
  void roam();
  void goAcross(bool mayStep);
  bool stepUp(Vec2 left);
  void fall();
  void stepDown(double furthest);
  std::optional<Vec2> bump(const Bump& hit);
  void settle();

  [[nodiscard]] double dropToFeet() const;
  [[nodiscard]] bool isGentle(Vec2 normal) const;
  [[nodiscard]] bool isGround(const Bump& hit) const;
  void see(const Bump& hit, double impulse);

  Rigid& rigid_;
  const Step& step_;
  Row& row_;
  Character& character_;
  Vec2 gravity_;
  /// None without gravity.
  Vec2 up_;
  Mover mover_;
  const Rigid* ground_ = nullptr;
};

}  // namespace orrery
