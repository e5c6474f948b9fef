#pragma once

#include <map>

#include "physics/joint.h"
#include "physics/mirror.h"
#include "physics/physics.h"

class b2Joint;
class b2World;

namespace orrery {

/// A Joint, worked out in the spaces of its rigids. Where `other` is none, that space is the scene's.
struct JointPlan {
  Joint settings{};
  Rigid* own = nullptr;
  Rigid* other = nullptr;
  Vec2 ownAnchor{};
  Vec2 otherAnchor{};
  /// In the other's space.
  Vec2 axis{};
  /// Of the two Body components: springs and motors are sized for them.
  Vec2 masses{};

  friend bool operator==(const JointPlan&, const JointPlan&) = default;
};

/// `ground` stands for the scene.
b2Joint* createJoint(b2World& world, b2Body& ground, const JointPlan& plan);

/// Gives a joint the plan's motor speed or mouse target, which change too often to make it again.
void steerJoint(b2Joint& joint, const JointPlan& plan);

/// Into how many parts a step of so many seconds must be split for a joint to hold, going by the last step.
double strainOf(b2Joint& joint, const JointPlan& plan, double step, double lastStep);

/// The joints of one Space.
class Joints {
 public:
  Joints(Space& space, b2World& world) : space_(space), box2d_(world) {}

  /// Reads the Joint components and stirs what they affect. Call it before dropped rigids lose their bodies.
  void read(World& world, const Mirror& mirror);
  /// Makes the joints that are missing, once their rigids have bodies.
  void create();
  /// The most `strainOf` any that is awake.
  [[nodiscard]] double worstStrain(double step, double lastStep) const;
  /// Appends a line between the two anchors of each.
  void describe(std::vector<DebugShape>& out) const;

 private:
  struct Link {
    JointPlan plan{};
    b2Joint* joint = nullptr;
    bool isWanted = false;
  };

  void read(Row& row, World& world, const Mirror& mirror);
  void update(Link& link, const JointPlan& plan);
  void stir(const JointPlan& plan);
  void destroy(Link& link);

  Space& space_;
  b2World& box2d_;
  b2Body* ground_ = nullptr;
  /// By the id of the Joint's entity.
  std::map<Id, Link> links_;
};

}  // namespace orrery
