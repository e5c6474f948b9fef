#pragma once

#include <functional>
#include <optional>

#include "core/world/viewpoint.h"

namespace orrery {

/// Shows its camera's scene on a screen, clipped to the camera's size × `scale`.
struct Section {
  Id camera = Id::none;
  Vec2 position{};
  Vec2 scale{1, 1};
  double rotation = 0;
  int32_t player = 0;

  [[nodiscard]] Pose pose() const { return {position, rotation, scale}; }
};

template <>
inline constexpr auto describe<Section> = Description{
    "Section", "Shows one scene through one camera.",
    fields(field<&Section::camera>("camera", "The camera, which also settles the scene."),
           field<&Section::position>("position", "Its centre on the screen."),
           field<&Section::scale>("scale", "Screen pixels to each pixel that the camera captures."),
           field<&Section::rotation>("rotation", "Radians, clockwise about its centre.").angle(),
           field<&Section::player>("player", "Online, the only player who sees it; 0 is everyone.")
               .range(0, maxPlayers)),
    "", true};

/// The living camera of a section, or none. A viewer sees nothing through another player's section or camera,
/// and on the default screen has their own camera if the scene has one.
Node* cameraOf(const World& world, const Node& section);

/// Converts a point of the screen to world space through a section; none if the section does not cover the
/// point.
std::optional<Vec2> screenToWorld(const World& world, const Node& section, Vec2 point);

/// Knows which screen is current. A screen is a node whose children are its sections, in drawing order.
class Screens {
 public:
  /// The built-in screen, whose one section shows whichever scene was last given to `show`.
  static constexpr std::string_view defaultName = "default";

  Screens(World& world, Vec2 viewSize);

  /// `sections` is a list of {scene, camera, position, scale, rotation}. A failure changes nothing.
  Result<Node*> create(std::string_view name, const Value& sections);
  /// Shows a new scene at once if no scene is shown yet; otherwise leaves it inactive.
  void welcome(Node& scene);

  /// Takes a scene or a screen, and takes effect at the next commit.
  void show(const Node& target) { pending_ = target.id; }
  void commit();
  /// Activates the scenes that have come into view since the last call, and deactivates those that have left
  /// it.
  void reconcile();

  [[nodiscard]] Node& current() const;
  /// The argument for `show` that restores the current view: the current screen, or the default screen's
  /// scene.
  [[nodiscard]] Node& shown() const;
  /// As of the last commit.
  [[nodiscard]] std::span<const Id> scenesInView() const { return shown_; }
  /// The scene of the current screen's first section that has one.
  [[nodiscard]] Node* currentScene() const;
  /// Converts through the topmost section under the point, or through the first section if there is none.
  [[nodiscard]] Vec2 toWorld(Vec2 point) const;
  void hash(Hasher& hasher) const;
  [[nodiscard]] Value save() const;
  Status load(const Value& saved);

  /// Whether a scene must stay inactive even when it comes into view.
  std::function<bool(Id scene)> isFrozen = [](Id) { return false; };

 private:
  [[nodiscard]] Result<Record> readSection(const Value& options) const;
  void switchTo(Node& target);

  World& world_;
  Viewpoint viewpoint_;
  Vec2 viewSize_;
  Node& default_;
  Id current_;
  Id pending_ = Id::none;
  /// The scene on the default screen. It is stored here since any of its cameras may be destroyed.
  Id defaultScene_ = Id::none;
  std::vector<Id> shown_;
  std::vector<Id> shownBefore_;
  /// Whether the author has called `show`. If so, a screen with no scenes is intended.
  bool chosen_ = false;
};

}  // namespace orrery
