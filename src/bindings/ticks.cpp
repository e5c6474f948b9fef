#include <cmath>

#include "bindings/session.h"
#include "engine/state_hash.h"
#include "world/saved.h"

namespace orrery::bindings {
namespace {

void beginTick(bool isInterpolated) { engine().schedule.beginTick(isInterpolated); }
void beginSettling() { engine().schedule.beginSettling(); }
uintptr_t resume() { return addressOf(&engine().schedule.resume()); }
double tick() { return static_cast<double>(engine().tick); }
double nextRandom() { return engine().random.next(); }

std::string hash() { return hexOf(stateHash(engine())); }
/// Its last 30 bits, which JavaScript holds as a small integer.
uint32_t shortHash() { return stateHash(engine()) & 0x3FFFFFFF; }

void send(uint32_t target, const std::string& name, const std::string& data) {
  Message message{static_cast<Id>(target), name, fromJavaScript(data), !data.empty()};
  succeeded(engine().schedule.storms().send(std::move(message), data.size()));
}

/// As [name] or [name, data].
std::string currentMessage() {
  const Message& message = engine().schedule.message();
  const bool hasData = message.hasData || !message.data.isNull();
  return writeJson(hasData ? Value::array({message.name, message.data}) : Value::array({message.name}));
}

/// The address of doubles that web/runtime/contact.ts reads.
uintptr_t currentContact() {
  static std::array<double, 9> numbers;
  const Contact& contact = engine().schedule.contact();
  const auto address = [](const Pin& node) { return static_cast<double>(addressOf(node.get())); };
  numbers = {address(contact.other),
             address(contact.otherCollider),
             address(contact.collider),
             contact.point.x,
             contact.point.y,
             contact.normal.x,
             contact.normal.y,
             contact.impulse,
             contact.isSensor ? 1.0 : 0.0};
  return addressOf(numbers.data());
}

/// In the order of web/runtime/math.ts.
double calculate(uint32_t function, double a, double b) {
  switch (function) {
    case 0: return std::sin(a);
    case 1: return std::cos(a);
    case 2: return std::tan(a);
    case 3: return std::asin(a);
    case 4: return std::acos(a);
    case 5: return std::atan(a);
    case 6: return std::atan2(a, b);
    case 7: return std::exp(a);
    case 8: return std::log(a);
    case 9: return std::pow(a, b);
    case 10: return std::hypot(a, b);
    default: return std::sqrt(a);
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(ticks) {
  emscripten::function("beginTick", &beginTick);
  emscripten::function("beginSettling", &beginSettling);
  emscripten::function("resume", &resume);
  emscripten::function("tick", &tick);
  emscripten::function("random", &nextRandom);
  emscripten::function("hash", &hash);
  emscripten::function("shortHash", &shortHash);
  emscripten::function("send", &send);
  emscripten::function("currentMessage", &currentMessage);
  emscripten::function("currentContact", &currentContact);
  emscripten::function("calculate", &calculate);
}

}  // namespace orrery::bindings
