#pragma once

#include "core/input/input.h"
#include "core/input/remote_input.h"
#include "core/world/viewpoint.h"

namespace orrery {

/// Pointers are numbered: the fingers, the mouse, and then online one for each player.
inline constexpr uint32_t pointerCount = mousePointer + 1 + maxPlayers;

/// Who is playing, and the input that the simulation sees. Offline that is this machine's devices, shared out
/// among the players. Online it is only what the host feeds in, for the local player too.
class Players {
 public:
  /// `range` is the option `players`. Without it there is one player, who is never announced.
  Players(World& world, Input& input, const Value& range);

  void beginTick();

  [[nodiscard]] bool isMultiplayer() const { return isMultiplayer_; }
  [[nodiscard]] uint32_t most() const { return max_; }
  [[nodiscard]] uint32_t least() const { return min_; }
  /// A bit for each player, from bit 1.
  [[nodiscard]] uint32_t inPlay() const { return inPlay_; }
  [[nodiscard]] bool has(uint32_t player) const { return (inPlay_ >> player & 1U) != 0; }

  /// One of `Input`'s signals as one player works it, or with 0 as anyone does.
  [[nodiscard]] Signal signal(uint32_t number, uint32_t player = 0) const;
  /// As `signal` for anyone, but from this machine's devices even when the game is online.
  [[nodiscard]] Signal signalOfDevices(uint32_t number) const;

  struct PointerState {
    Vec2 position{};
    bool isDown = false;
    bool isPresent = false;
  };
  [[nodiscard]] PointerState pointer(uint32_t index) const;
  [[nodiscard]] std::span<const PointerEvent> pointerEvents() const;
  /// A player's mouse or first finger; with 0, the one that was used last.
  [[nodiscard]] RemoteInput::Pointer pointerOf(uint32_t player) const;
  /// Whose view a player's pointer is over: 0 offline, where all share one.
  [[nodiscard]] uint32_t viewerFor(uint32_t player) const;

  [[nodiscard]] bool isRemote() const { return isRemote_; }
  /// Either way, nothing that was fed in stays held.
  void setRemote(bool isOn);
  [[nodiscard]] RemoteInput& remote(uint32_t player) { return remote_[player - 1]; }
  [[nodiscard]] const RemoteInput& remote(uint32_t player) const { return remote_[player - 1]; }
  /// Online, has a player join or leave at the next tick.
  void seat(uint32_t player, bool isIn) { seatings_.push_back({player, isIn}); }

  void hash(Hasher& hasher) const;
  /// Null for a game with one player.
  [[nodiscard]] Value save() const;
  void load(const Value& saved);

 private:
  struct Seating {
    uint32_t player;
    bool isIn;
  };

  void followDevices();
  void apply(Seating seating);
  [[nodiscard]] Signal localSignal(uint32_t number, uint32_t player) const;
  [[nodiscard]] Signal remoteSignal(uint32_t number, uint32_t player) const;
  /// Adds what is bound to the action for one player alone, or with 0 for any.
  [[nodiscard]] Signal withOwnKeys(Signal signal, uint32_t number, uint32_t player) const;

  World& world_;
  Input& input_;
  bool isMultiplayer_;
  uint32_t min_;
  uint32_t max_;
  uint32_t inPlay_;
  /// Those whose `playerJoined` has been sent.
  uint32_t announced_ = 0;

  bool isRemote_ = false;
  std::array<RemoteInput, maxPlayers> remote_{};
  std::vector<Seating> seatings_;
  std::vector<PointerEvent> pointerEvents_;
  uint32_t lastToPoint_ = 1;
};

}  // namespace orrery
