#include "modules/lighting/scene_shading.h"

#include "core/scene/scene.h"
#include "modules/lighting/fog.h"
#include "modules/lighting/light.h"

namespace orrery::lighting {

SceneShading::SceneShading(Engine& engine) : world_(engine.world) { world_.extend<Shading>(*this); }

bool SceneShading::begin(const ScenePass& pass) {
  isDark_ = world_.get<Scene>(pass.scene)->ambient != white;
  fogs_.clear();
  world_.pool<Fog>().forEach([&](const Row& row) {
    if (row.shown() && row.owner->scene() == &pass.scene && world_.service<Fogs>().refresh(row))
      fogs_.push_back(&row);
  });
  stretches_.clear();
  if (!isDark_ && fogs_.empty()) return false;
  expose(pass.buffer, {});
  return true;
}

bool SceneShading::beginWithoutFog(const ScenePass& pass) {
  begin(pass);
  fogs_.clear();
  return isDark_;
}

Exposure SceneShading::exposureOf(const Node& entity) const {
  std::optional<double> glow;
  bool isHidden = false;
  for (const Node* each = &entity; each->is(NodeKind::entity); each = each->parent) {
    if (const Row* row = world_.row<Glow>(*each); !glow && row != nullptr && row->shown())
      glow = row->as<Glow>().amount;
    if (const Row* row = fogs_.empty() ? nullptr : world_.row<HiddenByFog>(*each);
        row != nullptr && row->shown())
      isHidden |= std::ranges::any_of(
          fogs_, [&](const Row* fog) { return !world_.service<Fogs>().shows(*fog, *each); });
  }
  return {isDark_ ? glow.value_or(0) : 0, isHidden};
}

std::pair<Exposure, size_t> SceneShading::exposureOf(std::span<const Ranked> entities) const {
  if (world_.pool<Glow>().size() + world_.pool<HiddenByFog>().size() == 0) return {{}, entities.size()};
  const Exposure first = exposureOf(*entities[0].node);
  size_t count = 1;
  while (count < entities.size() && exposureOf(*entities[count].node) == first) ++count;
  return {first, count};
}

void SceneShading::expose(CommandBuffer& buffer, Exposure exposure) {
  const size_t end = buffer.since(0).size();
  if (!stretches_.empty()) stretches_.back().end = end;
  if (!stretches_.empty() && stretches_.back().start == end) stretches_.pop_back();
  stretches_.push_back({end, end, exposure});
}

void SceneShading::finish(const ScenePass& pass) {
  CommandBuffer& buffer = pass.buffer;
  expose(buffer, {});
  const size_t end = stretches_.back().start;
  stretches_.pop_back();
  const auto startOf = [&](auto stretch) { return stretch == stretches_.end() ? end : stretch->start; };
  const auto afterLast = [&](auto test) {
    return std::find_if(stretches_.rbegin(), stretches_.rend(), test).base();
  };
  // What glows over all that is lit is simply drawn after the light, and unlit layers after the fog too.
  const auto overLight = afterLast([](const Stretch& each) { return each.exposure.glow < 1; });
  const auto overFog = afterLast([](const Stretch& each) { return !each.exposure.isUnlit; });
  const auto firstGlow =
      std::ranges::find_if(stretches_, [](const Stretch& each) { return each.exposure.glow > 0; });
  const auto firstMoved = isDark_ ? firstGlow : overFog;
  const size_t first = startOf(firstMoved);
  const auto moved = buffer.since(first);
  taken_.assign(moved.begin(), moved.end());
  buffer.takeBack(first);

  const size_t lightAt = isDark_ ? startOf(overLight) : first;
  if (isDark_) shade(pass, {firstMoved, overLight}, first);
  buffer.addAll(std::span(taken_).subspan(lightAt - first, startOf(overFog) - lightAt));
  for (const Row* fog : fogs_) world_.service<Fogs>().draw(*fog, pass);
  buffer.addAll(std::span(taken_).subspan(startOf(overFog) - first));
}

void SceneShading::shade(const ScenePass& pass, std::span<const Stretch> stretches, size_t first) {
  splitter_.begin(pass.target.clip);
  for (const auto& [start, end, exposure] : stretches)
    splitter_.add(std::span(taken_).subspan(start - first, end - start), exposure.glow);
  splitter_.glowing.push_back(static_cast<uint32_t>(commands::Op::end));
  pass.buffer.addAll(splitter_.lit);
  commands::Shade command = lamps_.gather(world_, pass);
  command.glow = splitter_.bounds;
  const size_t start = pass.buffer.add(command);
  for (const std::span<const uint32_t> part : {lamps_.words(), std::span<const uint32_t>(splitter_.glowing)})
    pass.buffer.extend(start, part.data(), part.size_bytes());
}

}  // namespace orrery::lighting
