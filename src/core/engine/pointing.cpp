#include "core/engine/pointing.h"

#include "core/engine/engine.h"
#include "core/engine/picking.h"
#include "core/input/interactive.h"
#include "core/scene/extension_points.h"

namespace orrery {
namespace {

Interactive& stateOf(World& world, const Node& entity) { return world.touch<Interactive>(entity); }

/// Online, each player's pointer is over that player's own view.
uint32_t viewerAt(uint32_t pointer) {
  return pointer > mousePointer && pointer < pointerCount ? pointer - mousePointer : 0;
}

Value& send(World& world, const char* name, const Hit& hit, const PointerEvent& event) {
  Value data = describeHit(world, hit, event.position);
  data.append("touch", event.pointer < mousePointer ? Value(event.pointer) : Value());
  data.append("button", codes::names()[event.button]);
  if (world.service<Players>().isMultiplayer()) data.append("player", std::max(viewerAt(event.pointer), 1U));
  world.messages.push_back({hit.entity->id, name, std::move(data)});
  return world.messages.back().data;
}

Hit gripped(const World& world, const Row& row) {
  return {row.owner, world.find(row.as<Interactive>().grip.section)};
}

void enter(World& world, const Hit& hit, const PointerEvent& event) {
  if (world.get<Interactive>(*hit.entity)->hovered) return;
  stateOf(world, *hit.entity).hovered = true;
  send(world, "pointerEnter", hit, event);
}

void press(Engine& engine, const PointerEvent& event) {
  World& world = engine.world;
  const Hit hit = pickInteractive(engine, event.position);
  if (hit.entity == nullptr) return;
  enter(world, hit, event);
  send(world, "pointerDown", hit, event);
  Interactive& state = stateOf(world, *hit.entity);
  const bool isTaken = state.grip.pointer != Interactive::noPointer && state.grip.pointer != event.pointer;
  if (event.button != codes::firstMouseButton || isTaken) return;
  const Vec2 point = pointInLayer(world, hit, event.position);
  state.pressed = true;
  state.grip = {event.pointer, hit.section->id, event.position, point,
                worldPose(*hit.entity).position - point};
}

void place(World& world, const Node& entity, Vec2 position) {
  world.touch<Transform>(entity).position = parentPose(entity).unapply(position);
}

void drag(World& world, const Row& row, const PointerEvent& event, DragStarts& starts) {
  const Hit hit = gripped(world, row);
  const Vec2 point = pointInLayer(world, hit, event.position);
  if (point == row.as<Interactive>().grip.last) return;
  Interactive& state = stateOf(world, *row.owner);
  if (!state.dragging) {
    if (length(event.position - state.grip.start) <= state.dragThreshold) return;
    state.dragging = true;
    send(world, "dragStart", hit, event);
    if (state.draggable) starts.push_back({row.owner->id, transformOf(*row.owner).position});
  }
  state.grip.last = point;
  if (state.draggable) place(world, *row.owner, point + state.grip.offset);
  const auto start = std::ranges::find(starts.rbegin(), starts.rend(), row.owner->id, &DragStart::entity);
  if (start != starts.rend()) start->to = point + state.grip.offset;
  send(world, "drag", hit, event);
}

void letGo(Engine& engine, const Row& row, const PointerEvent& event, DragStarts& starts) {
  World& world = engine.world;
  const Hit hit = gripped(world, row);
  if (!event.isCancelled) drag(world, row, event, starts);
  Interactive& state = stateOf(world, *row.owner);
  send(world, "pointerUp", hit, event);
  if (state.dragging) {
    const Node* over =
        event.isCancelled ? nullptr : pickInteractive(engine, event.position, row.owner).entity;
    send(world, "dragEnd", hit, event)
        .append("over", Value::reference(over != nullptr ? over->id : Id::none));
  }
  const bool wasMoved = state.dragging && state.draggable;
  if (!event.isCancelled && !wasMoved && pickInteractive(engine, event.position).entity == row.owner)
    send(world, "click", hit, event);
  state.pressed = state.dragging = false;
  state.grip = {};
}

void release(Engine& engine, const PointerEvent& event, DragStarts& starts) {
  const Row* held = nullptr;
  engine.world.pool<Interactive>().forEach([&](const Row& row) {
    if (row.is(Row::running) && row.as<Interactive>().grip.pointer == event.pointer) held = &row;
  });
  if (held != nullptr && event.button == codes::firstMouseButton) return letGo(engine, *held, event, starts);
  const Hit hit = event.isCancelled ? Hit{} : pickInteractive(engine, event.position);
  if (hit.entity != nullptr) send(engine.world, "pointerUp", hit, event);
}

void followGrip(Engine& engine, const Row& row, DragStarts& starts) {
  const uint32_t pointer = row.as<Interactive>().grip.pointer;
  const ViewedBy viewed(engine.world, viewerAt(pointer));
  const Players::PointerState state = engine.players.pointer(pointer);
  if (!state.isDown || !row.is(Row::running)) {
    const Vec2 position = engine.players.pointerOf(viewerAt(pointer)).position;
    return letGo(engine, row, {.pointer = pointer, .position = position, .isCancelled = true}, starts);
  }
  drag(engine.world, row, {.pointer = pointer, .position = state.position}, starts);
  if (!row.as<Interactive>().dragging || !row.as<Interactive>().draggable) return;
  for (const DragListener& listener : engine.world.extensions<const DragListener>())
    listener.notify(engine.world, *row.owner);
}

/// An Interactive in a paused scene would miss the message, so its press and its hover end once it runs
/// again.
bool isPresent(const Row& row) {
  const bool isPaused = row.shown() && !row.is(Row::running);
  return row.owner->alive() && !row.is(Row::removed) && row.owner->is(NodeKind::entity) && !isPaused;
}

void updateHover(Engine& engine) {
  World& world = engine.world;
  std::array<Hit, pointerCount> under{};
  for (uint32_t pointer = 0; pointer < under.size(); ++pointer) {
    const ViewedBy viewed(world, viewerAt(pointer));
    const Players::PointerState state = engine.players.pointer(pointer);
    if (state.isPresent) under[pointer] = pickInteractive(engine, state.position);
  }
  world.pool<Interactive>().forEach([&](const Row& row) {
    if (!row.as<Interactive>().hovered || !isPresent(row)) return;
    if (std::ranges::find(under, row.owner, &Hit::entity) != under.end()) return;
    stateOf(world, *row.owner).hovered = false;
    world.messages.push_back({row.owner->id, "pointerLeave"});
  });
  for (uint32_t pointer = 0; pointer < under.size(); ++pointer) {
    const ViewedBy viewed(world, viewerAt(pointer));
    if (under[pointer].entity != nullptr)
      enter(world, under[pointer],
            {.pointer = pointer, .position = engine.players.pointer(pointer).position});
  }
}

}  // namespace

DragStarts updatePointing(Engine& engine) {
  const Pool& pool = engine.world.pool<Interactive>();
  DragStarts starts;
  if (pool.size() == 0) return starts;
  for (const PointerEvent& event : engine.players.pointerEvents()) {
    const ViewedBy viewed(engine.world, viewerAt(event.pointer));
    event.isDown ? press(engine, event) : release(engine, event, starts);
  }
  pool.forEach([&](const Row& row) {
    if (row.as<Interactive>().pressed && isPresent(row)) followGrip(engine, row, starts);
  });
  updateHover(engine);
  // This comes last, since what the pointers are over depends on where the dragged entities are going.
  for (size_t i = starts.size(); i-- > 0;)
    engine.world.touch<Transform>(*engine.world.find(starts[i].entity)).position = starts[i].from;
  return starts;
}

void finishDragStart(World& world, DragStarts& starts, const Message& delivered) {
  const auto start = std::ranges::find(starts, delivered.target, &DragStart::entity);
  if (start == starts.end() || delivered.name != "dragStart") return;
  const Node* entity = world.find(start->entity);
  const Interactive* state = entity != nullptr ? world.get<Interactive>(*entity) : nullptr;
  if (state != nullptr && state->draggable) place(world, *entity, start->to);
  starts.erase(start);
}

}  // namespace orrery
