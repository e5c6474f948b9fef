#include "core/engine/module.h"
#include "core/render/shapes.h"

namespace orrery {

struct Battery {
  double charge = 1;
};

template <>
inline constexpr auto describe<Battery> =
    Description{"Battery", "Runs down with use, and fills again.",
                fields(field<&Battery::charge>("charge", "1 is full.").range(0, 1))};

namespace {

/// State that belongs to no entity.
struct Meter {
  double used = 0;

  void hash(Hasher& hasher) const { hasher.addNumber(used); }
  [[nodiscard]] Value save() const { return used; }
  Status load(const Value& saved) {
    used = saved.number();
    return {};
  }
};

bool drain(World& world, Meter& meter, Row& row, double amount) {
  if (row.as<Battery>().charge < amount) return false;
  world.touch<Battery>(*row.owner).charge -= amount;
  meter.used += amount;
  return true;
}

double totalUsed(const Meter& meter, const Row& /*row*/) { return meter.used; }

void recharge(Engine& engine, double dt) {
  const double gain = engine.options["rechargeRate"].number() * dt;
  engine.world.pool<Battery>().forEach([&](Row& row) {
    const double charge = row.as<Battery>().charge;
    if (row.is(Row::running) && charge < 1)
      engine.world.touch<Battery>(*row.owner).charge = std::min(charge + gain, 1.0);
  });
}

Shape barOf(const Row& row) { return {.size = {20 * row.as<Battery>().charge, 4}, .fill = {0, 255, 0, 255}}; }

constexpr Drawing bar{
    [](const World& /*world*/, const Row& row) { return std::optional(boundsOf(barOf(row))); },
    [](const DrawContext& /*context*/, const Brush& brush, const Row& row, const Matrix& toScreen) {
      drawShape(brush, barOf(row), toScreen);
    }};

}  // namespace

void installBatteries(Module& module) {
  ComponentEntry& battery = module.component<Battery>().with(bar);
  battery.method<&drain>("drain", "Takes charge, if there is enough.", argument("amount").range(0, 1));
  battery.method<&totalUsed>("totalUsed", "What has been drained from all batteries.");
  module.savedService<Meter>("meter");
  module.gameOption({.name = "rechargeRate", .doc = "Charge a second.", .min = 0}, 0.1);
  module.step<&recharge>(Stage::simulate);
}

}  // namespace orrery
