#include <cstdlib>

#include "core/engine/saved_games.h"
#include "core/engine/state_hash.h"

using namespace orrery;

namespace {

void collect(Value& value, std::vector<Value*>& all) {
  all.push_back(&value);
  for (Value& item : value.items()) collect(item, all);
  for (Member& member : value.members()) collect(member.value, all);
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

/// A change to the bytes seldom leaves JSON, so most changes are to one value.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
  static const Value odd =
      relaxedJson(R"([null, true, false, 0, -1, 1, 2, 3, 0.5, 1e-30, 1e7, 4294967296, 1e15, 1e300,
    -1e300, "", "x", [], {}, [0, 0], [1e7, -1e7], [1e300, 1e300], {"$entity": 1}, {"$entity": 2}, {"$entity": 4}])");
  Random random{scramble(seed)};
  const auto below = [&](size_t count) {
    return static_cast<size_t>(random.next() * static_cast<double>(count));
  };
  auto saved = parseJson({reinterpret_cast<const char*>(data), size}, "", JsonDialect::generated);
  if (!saved || below(20) == 0) return LLVMFuzzerMutate(data, size, maxSize);
  std::vector<Value*> all;
  collect(*saved, all);
  Value& target = *all[below(all.size())];
  const Value& other = *all[below(all.size())];
  switch (below(6)) {
    case 0: target = Value(other); break;
    case 1: target = target.number() + static_cast<double>(below(7)) - 3; break;
    case 2:
      // Such as a component of one node on another.
      for (Value* list : all) {
        if (!list->items().empty() && list->items()[0].members().size() == other.members().size() &&
            below(8) == 0) {
          list->push(Value(other));
          break;
        }
      }
      break;
    default: target = odd.items()[below(odd.items().size())];
  }
  const std::string text = writeJson(*saved);
  if (text.size() > maxSize) return size;
  std::ranges::copy(text, data);
  return text.size();
}

/// A save is refused, or gives a game that runs and can be saved again.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto saved = parseJson({reinterpret_cast<const char*>(data), size}, "", JsonDialect::generated);
  if (!saved) return -1;
  Engine engine({.size = {320, 180}});
  defineFair(engine);
  if (!restoreGame(engine, *saved)) return 0;
  runTicks(engine, 3);
  std::ignore = stateHash(engine);
  // Replacing a game must work whatever it held.
  std::ignore = restoreGame(engine, *parseJson(saveGame(engine), "", JsonDialect::generated));
  return 0;
}
