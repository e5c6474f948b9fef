#pragma once

#include "modules/physics/body_sync.h"
#include "modules/physics/character.h"
#include "modules/physics/characters/mover.h"
#include "modules/physics/characters/scattering.h"
#include "modules/physics/contacts/contact_tracker.h"

namespace orrery {

/// Moves a character through one tick, after everything but other characters has moved. Unlike a dynamic
/// body, it goes exactly where its velocity takes it until something is in the way.
class CharacterController {
 public:
  /// A solid part that has glided in this tick, and the bounds of the area that it swept.
  struct Sweeper {
    BodyPart* part = nullptr;
    Rect covered{};
  };

  /// What the characters of one step share.
  struct Step {
    World& world;
    BodySync& bodySync;
    ContactTracker& contactTracker;
    Scatterer& scatterer;
    double dt = 0;
    uint64_t number = 0;
    std::span<const Sweeper> sweepers{};
  };

  CharacterController(Rigid& rigid, const Step& step);

  /// `carrier` is what it stands on.
  void walk(const Rigid* carrier);

 private:
  /// The most surfaces that one movement slides along.
  static constexpr int maxSlides = 8;

  /// One push, as it passes from character to character.
  struct Shove {
    const Rigid* source = nullptr;
    /// Limits the work in a jammed crowd. Only a push to a character that has been pushed often already uses
    /// up a pass.
    int passesLeft = 200;
  };

  /// A character's progress in moving out of the way of a push.
  struct Yielding {
    Vec2 left{};
    int slides = 0;
    /// What last stopped it.
    Vec2 normal{};
  };

  // How other things move the character; see character_pushing.cpp.
  void ride(const Rigid& carrier);
  void yieldToSweepers(const Rigid* carrier, Vec2 placedBy);
  void yieldTo(BodyPart& part, Vec2 ownTravel);
  void giveWay(Vec2 normal, double depth, Shove& shove);
  [[nodiscard]] Yielding beginYielding(Vec2 normal, double depth) const;
  Rigid* yieldFurther(Yielding& yielding, Shove& shove);
  void slideAside(Yielding& yielding);
  [[nodiscard]] bool canPassTo(Rigid& other, Shove& shove) const;
  bool passOn(Rigid& first, Vec2 wanted, Shove& shove);
  bool notePassed(Rigid& other, Vec2 from, Vec2 wanted);

  // How it moves itself.
  std::optional<Bump> advance(Vec2 movement);
  void allowForGrowth(bool wasPlaced);
  void follow(const Rigid::Glide& glide);
  void comeFree();
  void roam(Vec2 wanted, bool maySidestep);
  void goAcross(Vec2 wanted, bool mayStep);
  bool stepUp(Vec2 left);
  void fall();
  void goUp(double rise);
  void stepDown(double furthest);
  std::optional<Vec2> bump(const Bump& hit);
  void settle();

  // How it gets round others; see character_sidestepping.cpp.
  bool sidestep(const Bump& hit, Vec2 heading, double distance);
  bool skirt(Vec2 normal, Vec2 heading, double distance, bool isTrial);
  void noteProgress(Vec2 heading, Vec2 gone);

  const Rigid* wedgedOn(const Bump& hit, Vec2 way);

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
  /// The fraction of the tick that its current movement has used. Walking and falling each take the whole
  /// tick.
  double time_ = 0;
};

}  // namespace orrery
