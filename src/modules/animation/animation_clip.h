#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/schema/field_values.h"

namespace orrery {

/// `automatic` leaves the choice to the clip.
enum class Direction : uint8_t { automatic, forward, reverse, pingpong, pingpongReverse };
inline constexpr std::string_view directionNames = "auto\nforward\nreverse\npingpong\npingpongReverse";

inline constexpr size_t maxFrames = 100'000;

/// A named run of frames.
struct Clip {
  std::vector<int32_t> frames{};
  /// Frames a second; 0 leaves it to each frame's own duration.
  double rate = 0;
  Direction direction = Direction::forward;
  /// The number of passes to play, where there and back are two; 0 sets no count.
  int32_t repeat = 0;
};

using FrameNumbers = std::map<std::string, int32_t, std::less<>>;

/// The frames that a clip may use.
struct FrameRange {
  size_t count = maxFrames;
  /// If null, names cannot be checked yet, and all read as frame 0.
  const FrameNumbers* names = nullptr;
};

extern const OptionsType clipType;

Result<Clip> readClip(const Value& value, const FrameRange& range, const ValueSource& source);

/// The frames from one number to another, both included, counting up or down.
std::vector<int32_t> framesBetween(int32_t from, int32_t to);

/// ` Did you mean …?` for the key of `map` that is nearest to `name`.
template <class Map>
std::string nearestKey(std::string_view name, const Map& map) {
  std::vector<std::string_view> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return suggestion(name, keys);
}

/// A clip laid out in time, so that the frame to show follows from the time alone.
class Timeline {
 public:
  struct Step {
    int32_t frame;
    double seconds;
  };

  Timeline() = default;
  /// There must be at least one step, and each must have a duration above 0.
  Timeline(std::vector<Step> steps, Direction direction);

  /// Seconds until it is back where it began.
  [[nodiscard]] double period() const { return ends_.back(); }
  /// The number of passes in one cycle: two for a ping-pong, and otherwise one.
  [[nodiscard]] int32_t passesInCycle() const { return bounces_ ? 2 : 1; }
  [[nodiscard]] double duration(int32_t passes) const;
  [[nodiscard]] int32_t lastFrame(int32_t passes) const;
  [[nodiscard]] int32_t frameAt(double time) const;

  /// A tolerance, since a time summed from ticks can fall just short of the exact time.
  static constexpr double slack = 1e-9;

 private:
  /// The frames of one period. A frame at which a ping-pong turns appears once.
  std::vector<int32_t> frames_;
  std::vector<double> ends_;
  /// The last step of the first pass.
  size_t turn_ = 0;
  bool bounces_ = false;
};

}  // namespace orrery
