#pragma once

#include <map>

#include "core/engine/engine.h"
#include "modules/editing/emitter_preview.h"

namespace orrery {

/// Plays particles, clips, animated tiles and flickering lights in a game that does not tick. No field keeps
/// a trace of it, so it cannot reach a file or count as an edit.
class Preview {
 public:
  explicit Preview(Engine& engine) : world_(engine.world) {}

  /// Plays what is at or below the `selected` ids, and with `all` whatever starts by itself in the scene.
  /// Call it after any change to the scene. Gives whether anything moves.
  bool choose(const Node& scene, const Value& selected, bool all);
  /// Gives whether the picture has changed.
  bool advance(double seconds);
  /// Ends all. The next `choose` starts from the beginning.
  void clear();
  /// Puts the clips' frames in their sprites. Call it again after drawing, to take them out.
  void swapFrames();
  /// As {particles, emitters, animations, problem}.
  [[nodiscard]] Value describe() const;
  /// Seconds that it has played.
  [[nodiscard]] double clock() const { return clock_; }

 private:
  struct Playing {
    /// Seconds since it started, and since it ended.
    double age = 0;
    double rest = 0;
    int32_t frame = 0;
  };

  template <class T>
  [[nodiscard]] Row* rowOf(Id entity) const;
  bool advanceClip(Row& row, Playing& playing, double seconds);
  [[nodiscard]] double nextTileChange() const;

  World& world_;
  std::map<Id, EmitterPreview> emitters_;
  std::map<Id, Playing> animations_;
  std::vector<Id> tileMaps_;
  bool flickers_ = false;
  double clock_ = 0;
};

}  // namespace orrery
