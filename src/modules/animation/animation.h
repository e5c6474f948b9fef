#pragma once

#include <memory>
#include <string>

#include "core/world/world.h"
#include "modules/animation/animation_clip.h"

namespace orrery {

struct Playback;

enum class Ending : uint8_t { automatic, once, never };

struct Animation {
  std::string clip{};
  Value clips{};
  double rate = 10;
  double speed = 1;
  double time = 0;
  int32_t repeat = 0;
  Direction direction = Direction::automatic;
  Ending ending = Ending::automatic;
  bool loop = true;
  bool paused = false;
  bool finished = false;
  std::string endMessage = "animationEnd";
  std::string timedClip{};
  /// A cache, computed from the fields and the Sprite's image whenever they change. It is not state.
  std::shared_ptr<const Playback> playback{};

  void start(World& world, Node& owner);
};

template <>
inline constexpr auto describe<Animation> = Description{
    "Animation", "Steps a Sprite through the frames of a clip.",
    fields(
        field<&Animation::clip>(
            "clip",
            "The name of one of `clips` or of the atlas's animations. Another name starts "
            "from its beginning. Where there are no names, empty plays every frame."),
        field<&Animation::clips>(
            "clips",
            "Clips by name: each a list of frames, or {frames, rate, direction, repeat}, "
            "with `from` and `to` in place of `frames` if you like.")
            .follows(clipType)
            .byName(),
        field<&Animation::rate>("rate", "Frames a second, where neither the clip nor the atlas says.")
            .range(0.001, 1000),
        field<&Animation::speed>("speed", "Multiplies the passing of time.").range(0, 1e6),
        field<&Animation::loop>("loop",
                                "Whether a clip with no repeat count goes on for ever, or plays once."),
        field<&Animation::repeat>("repeat",
                                  "Passes to play, whatever the clip and `loop` say; 0 leaves it to them.")
            .atLeast(0),
        field<&Animation::direction>("direction", "Overrides the clip's own.").oneOf(directionNames),
        field<&Animation::paused>("paused", "Stops its time."),
        field<&Animation::time>("time", "Seconds into the clip; within one cycle if it loops.").duration(),
        field<&Animation::endMessage>(
            "endMessage", "Sent to the entity, with {clip}, when a clip ends. Empty sends nothing."),
        field<&Animation::finished>("finished", "Whether the clip has ended, on its last frame.").readOnly(),
        field<&Animation::ending>("ending", "What the `loop` option of the last `play` asked for.")
            .oneOf("auto\nonce\nnever")
            .readOnly(),
        field<&Animation::timedClip>("timedClip", "The clip that `time` was last measured in.").readOnly()),
    "Sprite"};

void updateAnimations(World& world, double dt);

/// Starts a clip and shows its first frame, or only unpauses it if it is playing already. The options are
/// {restart, loop, repeat, direction}, and last until the next clip is started. A failure changes nothing.
Status playAnimation(World& world, Row& row, std::string_view clip, const Value& options);

/// Fails if `playAnimation` would not find the clip.
Status checkClip(const World& world, const Row& row, std::string_view clip);

/// Whether it has a clip that does not loop for ever.
bool willEnd(const World& world, const Row& row);

/// Jumps to the end of a clip that has one.
void finishAnimation(World& world, Row& row);

/// The clip that `playAnimation` would play by that name, or why it would fail.
Result<Clip> clipNamed(const World& world, const Row& row, std::string_view clip);

struct Glimpse {
  int32_t frame;
  bool hasFinished;
};

/// What it would show after so many seconds; none if it has nothing to play. No field changes.
std::optional<Glimpse> glimpseAnimation(const World& world, Row& row, double seconds);

/// The names that `playAnimation` would take.
std::vector<std::string_view> clipNames(const World& world, const Row& row);

}  // namespace orrery
