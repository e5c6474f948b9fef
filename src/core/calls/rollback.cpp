// Carries this machine's own state over a copy of memory that is put back: see core/schema/archive.h.

#include "core/calls/calls.h"

namespace orrery::calls {
namespace {

void carryAll(Engine& engine, Archive& archive) {
  if (archive.has(Archive::Part::choices)) archive(engine.world.service<Viewpoint>().local);
  const ViewedBy viewed(engine.world, localPlayerOf(engine.world));
  engine.input.carry(archive);
  engine.placements.corrections.carry(archive);
  engine.renderer.carry(archive);
  for (const Engine::Service& service : engine.services) {
    if (service.entry.carry != nullptr) service.entry.carry(service.object, archive);
  }
}

/// Bytes on their way to or from the host. It copies them in one piece, where embind would go byte by byte.
struct Packed {
  std::string bytes;
};

/// The address and the count of the bytes, which are valid until the next call.
Vec2 packLocalState(Engine& engine, Packed& packed, uint8_t parts) {
  packed = {};
  Archive archive(parts);
  carryAll(engine, archive);
  packed.bytes = std::move(archive.bytes());
  return {static_cast<double>(addressOf(packed.bytes.data())), static_cast<double>(packed.bytes.size())};
}

/// Where the host is to put the bytes for `unpackLocalState`.
const void* roomForLocalState(Packed& packed, uint32_t length) {
  packed.bytes.resize(length);
  return packed.bytes.data();
}

void unpackLocalState(Engine& engine, Packed& packed) {
  Archive archive(std::move(packed.bytes));
  carryAll(engine, archive);
}

void rehearseFrame(Engine& engine) { engine.renderer.rehearse(engine.screens.current()); }

}  // namespace

void addRollback(Module& module) {
  using Part = Archive::Part;
  module.constants("LocalPart",
                   Value::object({constant("caches", Part::caches), constant("choices", Part::choices),
                                  constant("picture", Part::picture)}));
  module.service<Packed>();
  module.function<&packLocalState>("packLocalState", "parts");
  module.function<&roomForLocalState>("roomForLocalState", "length");
  module.function<&unpackLocalState>("unpackLocalState");
  module.function<asLocalPlayer<&rehearseFrame>>("rehearseFrame");
}

}  // namespace orrery::calls
