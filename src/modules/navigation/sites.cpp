#include "modules/navigation/sites.h"

#include "core/content/json.h"
#include "core/scene/transform.h"
#include "core/scene/warnings.h"

namespace orrery {

Ground* Site::groundFor(World& world, Cell span) {
  for (const auto& [known, ground] : grounds) {
    if (known == span) return ground.get();
  }
  Value others = Value::array();
  for (const Node* layer : std::span(layers).subspan(1)) others.push(Value::reference(layer->id));
  const std::string options = layers.size() > 1 ? writeJson(Value::object({{"layers", others}})) : "";
  auto ground = world.service<FlowCache>().groundOf(world, *layers.front(), options, span);
  if (ground) return grounds.emplace_back(span, *ground).second.get();
  auto& warnings = world.service<Warnings>();
  if (warnings.isNew(concat("walking on ", world.label(*layers.front()))))
    warnings.add(world, *layers.front(), ground.takeStatus());
  return grounds.emplace_back(span, nullptr).second.get();
}

void Sites::gather(World& world) {
  if (!world.has<TileMap>()) return;
  for (const Row* row : world.pool<TileMap>().running()) {
    const auto& tileMap = row->as<TileMap>();
    const auto view = TileMapView::of(tileMap, world.service<Assets>());
    if (!view) continue;
    const Node* scene = row->owner->scene();
    const MapGrid& grid = view->grid();
    const Pose pose = worldPose(*row->owner);
    auto site = std::ranges::find_if(sites_, [&](const Site& each) {
      return each.scene == scene && each.pose == pose && each.grid.tileSize == grid.tileSize &&
             each.grid.orientation == grid.orientation && each.grid.center({1, 1}) == grid.center({1, 1});
    });
    if (site == sites_.end()) {
      const auto space = CellSpace::of(grid, pose);
      if (!space) continue;
      site = sites_.insert(site, {scene, grid, pose, *space});
    }
    site->area.include({0, 0, grid.width, grid.height});
    site->layers.push_back(row->owner);
    site->isSolid |= tileMap.solid;
  }
}

Site* Sites::find(const Node* scene, const Node* map, Vec2 point) {
  Site* best = nullptr;
  const auto holds = [&](const Site& site) {
    return site.area.contains(site.grid.cellAt(site.pose.unapply(point)));
  };
  for (Site& site : sites_) {
    if (map != nullptr && std::ranges::find(site.layers, map) != site.layers.end()) return &site;
    if (site.scene == scene && site.isSolid && (best == nullptr || (!holds(*best) && holds(site))))
      best = &site;
  }
  return best;
}

}  // namespace orrery
