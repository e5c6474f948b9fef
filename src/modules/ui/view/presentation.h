#pragma once

#include <bitset>

#include "modules/ui/events.h"
#include "modules/ui/view/box_views.h"

namespace orrery::ui {

/// One mouse button or finger, from its press to its release.
struct Grip {
  enum class Mode : uint8_t { none, press, slide, select, scroll, bar, carry };
  Mode mode = Mode::none;
  Id widget = Id::none;
  /// The Scroll around it.
  Id list = Id::none;
  /// The dialog that was open when it began.
  Id modal = Id::none;
  Vec2 start{};
  Vec2 point{};
  double since = 0;
  /// For a fling: the point at the last tick, and its pixels a second.
  Vec2 sampled{};
  Vec2 velocity{};
};

/// In the text field that has the focus. Offsets are in bytes, and differ if text is selected.
struct Caret {
  Id field = Id::none;
  size_t at = 0;
  size_t anchor = 0;
  /// How far the text has been shifted to keep the caret in view.
  double shift = 0;
  double since = 0;
  /// The pad is picking letters.
  bool isPicking = false;
};

/// How the focus came to be where it is. That decides whether the game's own keys take it away again.
enum class Hold : uint8_t { given, byKey, byPointer };

/// The interface as one player sees and handles it. None of it is hashed or saved, and the simulation never
/// reads it.
struct Presentation {
  explicit Presentation(Engine& game)
      : engine(game), world(game.world), wording(game), views(game, wording) {}

  /// Call it before using any view.
  void catchUp();
  /// It goes on in a pause, and does not jump with a restore.
  [[nodiscard]] double seconds(double alpha = 1) const {
    return (static_cast<double>(ticks) - 1 + alpha) / engine.settings.tickRate;
  }

  // These two count the events that have yet to be applied.
  [[nodiscard]] Node* focus() const;
  [[nodiscard]] Value valueOf(const Node& widget) const;
  [[nodiscard]] Hold hold() const;

  /// Tells the simulation of a use, and plays the theme's sound for it.
  void emit(Use use, const Node* widget, Value value = {});
  void moveFocus(const Node* widget, Hold how);
  /// Does nothing if the widget has that value, or cannot have it.
  void change(const Node& widget, const Value& value);
  /// Scrolls the lists around a box until it shows.
  void reveal(const Node& box);
  /// How many characters of its label show; SIZE_MAX for all.
  [[nodiscard]] size_t revealedOf(BoxView& view, double alpha = 1) const;
  /// The label in a dialogue that is still being typed, or none.
  [[nodiscard]] BoxView* typingIn(const Node* box) const;
  void carry(Archive& archive);

  Engine& engine;
  World& world;
  Wording wording;
  BoxViews views;
  uint64_t ticks = 1;
  /// A box that the game wants scrolled into view.
  Id toReveal = Id::none;

  /// For the host to pass on.
  std::vector<Event> events;
  /// Online: those that it has passed on, and whose tick has not come yet.
  std::vector<Event> sent;
  Value sounds;

  /// What the player is doing. A rewind or a restore forgets it.
  struct Handling {
    Vec2 mouse{};
    bool hasMouse = false;
    /// Whether the last input was a key or a pad. The focus shows only then.
    bool usesKeys = true;
    /// The number of the pad that was used last, or 1 after another device.
    uint32_t device = 1;
    std::array<Vec2, channels::touchCount> fingers{};
    std::array<Grip, mousePointer + 1> grips{};
    std::bitset<codes::count> held{}, taken{};
    /// The direction that each pad's left stick is held in, as a code, or 0.
    std::array<uint32_t, channels::padCount> sticks{};
    uint32_t repeated = codes::none;
    double nextRepeat = 0;
    Id pressedByKey = Id::none;
    /// The Slot whose item has been picked up.
    Id carried = Id::none;
    Caret caret{};
    Id heldFocus = Id::none;
    Hold hold = Hold::given;
    /// The focus when it was last scrolled into view.
    Id revealed = Id::none;
    Id dwelledOn = Id::none;
    double dwellingSince = 0;
  } now;
  /// The codes that the game reads without binding them.
  std::bitset<codes::count> readByGame;
};

}  // namespace orrery::ui
