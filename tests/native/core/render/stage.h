#pragma once

#include <cstring>
#include <map>
#include <vector>

#include "core/engine/engine.h"
#include "core/scene/camera.h"
#include "core/scene/scene_plan.h"
#include "core/scene/screens.h"

namespace orrery::test {

/// A command buffer, read back.
struct Drawn {
  commands::SectionHeader header;
  std::vector<commands::Run> runs;
  /// Those outside chunks.
  std::vector<Quad> quads;
  /// The quads of each chunk that was painted, by slot.
  std::map<uint32_t, std::vector<Quad>> chunks;
  std::vector<commands::Op> ops;

  explicit Drawn(std::span<const uint32_t> words) {
    using commands::Op;
    const uint32_t* at = words.data();
    header = take<commands::SectionHeader>(at);
    std::vector<Quad>* into = &quads;
    for (Op op{*at}; op != Op::end; op = Op{*at}) {
      ops.push_back(op);
      if (op == Op::quads) {
        runs.push_back(take<commands::Run>(at));
        for (uint32_t i = 0; i < runs.back().count; i++) into->push_back(take<Quad>(at));
      } else if (op == Op::beginChunk) {
        into = &chunks[take<commands::BeginChunk>(at).slot];
      } else if (op == Op::endChunk) {
        into = &quads;
        at++;
      } else {
        at += at[1];
      }
    }
  }

  /// The left edges of the quads, in order.
  [[nodiscard]] std::vector<float> lefts() const {
    std::vector<float> all;
    all.reserve(quads.size());
    for (const Quad& quad : quads) all.push_back(std::min(quad.x, quad.x + quad.a));
    return all;
  }

 private:
  template <class T>
  static T take(const uint32_t*& at) {
    T value;
    std::memcpy(static_cast<void*>(&value), at, sizeof value);
    std::advance(at, sizeof value / 4);
    return value;
  }
};

/// An atlas of one frame.
class OneFrame final : public Asset {
 public:
  explicit OneFrame(const Frame& only) : only_(only) {}
  [[nodiscard]] size_t kind() const override { return typeKey<OneFrame>; }
  [[nodiscard]] std::optional<Frame> frame(int32_t /*index*/, double /*time*/) const override {
    return only_;
  }

 private:
  Frame only_;
};

/// A scene of 400×300 on the screen, with an image of 16×16.
struct DrawnScene {
  static constexpr Vec2 size{400, 300};

  Engine engine{{.size = size}};
  World& world = engine.world;
  Assets& assets = engine.assets;
  Placements& placements = engine.placements;
  Screens& screens = engine.screens;
  Renderer& renderer = engine.renderer;
  Node& scene = buildScene(world, {}, "level", size);
  Node& layer = *firstChildOf(scene, NodeKind::layer);
  Node& camera = *firstChildOf(scene, NodeKind::camera);
  AssetId image = addImage("tile.png", {16, 16});
  FrameSettings settings{.canvas = {.clip = {0, 0, 400, 300}}};

  DrawnScene() { screens.welcome(scene); }

  AssetId addImage(std::string_view path, Vec2 imageSize) {
    const AssetId id = assets.paths.intern(path);
    assets.set(id, std::make_shared<Image>(id, imageSize));
    return id;
  }

  AssetId addAtlas(const Frame& frame) {
    const AssetId id = assets.paths.intern("atlas.json");
    assets.set(id, std::make_shared<OneFrame>(frame));
    return id;
  }

  template <class Component>
  Node& spawn(Vec2 position, const Component& component, Node* parent = nullptr) {
    Node& entity = world.create(NodeKind::entity, parent != nullptr ? parent : &layer);
    world.add(entity, Transform{.position = position});
    world.add(entity, component);
    return entity;
  }

  /// A sprite of the image, with its top left corner at the position.
  Node& spawn(Vec2 position, Node* parent = nullptr) {
    return spawn(position, Sprite{.image = image, .origin = {0, 0}}, parent);
  }

  Transform& move(const Node& node) { return world.touch<Transform>(node); }

  Drawn draw() {
    settings.serial++;
    renderer.beginFrame(settings, screens.current());
    return Drawn(renderer.drawSection(*screens.current().firstChild));
  }
};

}  // namespace orrery::test
