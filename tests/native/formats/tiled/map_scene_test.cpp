#include <doctest/doctest.h>

#include "core/content/json.h"
#include "core/scene/shape.h"
#include "core/scene/sprite.h"
#include "formats/tiled/map_files.h"
#include "modules/maps/tile_map.h"

namespace orrery::tiled {
namespace {

struct Level : Maps {
  void open(std::string_view text, const Value& solid = {}) {
    const auto loaded = load(text, solid);
    REQUIRE_MESSAGE(loaded, loaded.error().message());
    scene = *loaded;
  }
  void openObjects(std::string_view objects, std::string_view attributes = "", std::string_view tiles = "") {
    open(tmx(concat(R"(<objectgroup name="Things">)", objects, "</objectgroup>"), attributes, tiles));
  }
  [[nodiscard]] Node& entity(std::string_view name) const {
    Node* found = world.findNamed(NodeKind::entity, name, scene);
    REQUIRE(found != nullptr);
    return *found;
  }
  template <class T>
  [[nodiscard]] const T& get(std::string_view name) const {
    const T* component = world.get<T>(entity(name));
    REQUIRE(component != nullptr);
    return *component;
  }
  [[nodiscard]] Vec2 position(std::string_view name) const { return get<Transform>(name).position; }

  Node* scene = nullptr;
};

TEST_CASE("an object's entity is at its centre") {
  Level level;
  level.openObjects(R"(<object name="tile" gid="2147483650" x="64" y="96" width="32" height="16"/>
    <object name="box" id="7" class="Zone" x="64" y="96" width="32" height="16"/>
    <object name="turned" x="64" y="96" width="32" height="16" rotation="90"/>
    <object name="unsized" gid="1" x="0" y="16"/><object name="spot" x="5" y="6"><point/></object>
    <object name="line" x="1" y="2"><polyline points="0,0 10,-4"/></object>)");
  CHECK(level.position("tile") == Vec2{80, 88});
  CHECK(level.position("box") == Vec2{80, 104});
  CHECK(length(level.position("turned") - Vec2{56, 112}) < 1e-9);
  CHECK(level.position("unsized") == Vec2{8, 8});
  CHECK(level.position("spot") == Vec2{5, 6});
  CHECK(level.position("line") == Vec2{1, 2});

  const auto& sprite = level.get<Sprite>("tile");
  CHECK((sprite.frame == 2 && sprite.flipX && !sprite.flipY && sprite.size == Vec2{32, 16}));
  CHECK(sprite.currentFrame(level.assets, 0).value().source == Rect{16, 0, 16, 16});
  CHECK_FALSE(level.get<Shape>("box").visible);
  CHECK(level.get<Shape>("line").points == Value::array({Vec2{0, 0}, Vec2{10, -4}}));
  const auto& facts = level.get<MapObject>("box");
  CHECK((facts.className == "Zone" && facts.id == 7 && facts.size == Vec2{32, 16}));
}

TEST_CASE("a tile object follows its tileset's alignment and offset") {
  Level level;
  level.open(tmx(R"(<tileset firstgid="9" tilewidth="16" tileheight="16" objectalignment="topright">
    <tileoffset x="1" y="2"/><image source="a.png"/></tileset>
    <objectgroup offsetx="100"><object name="a" gid="9" x="50" y="50" width="32" height="32"/></objectgroup>)"));
  CHECK(level.position("a") == Vec2{136, 70});
}

TEST_CASE("isometric objects run along the grid, and tiles stand on their bottom centre") {
  Level level;
  level.openObjects(
      R"(<object name="tile" gid="1" x="16" y="0"/><object name="cell" width="16" height="16"/>)",
      R"(orientation="isometric")");
  CHECK(level.position("tile") == Vec2{24, 0});
  CHECK(level.position("cell") == Vec2{16, 8});
  CHECK(level.get<Shape>("cell").points == Value::array({Vec2{0, -8}, Vec2{8, 0}, Vec2{0, 8}, Vec2{-8, 0}}));
}

TEST_CASE("text sits at the point that it is aligned to") {
  Level level;
  level.openObjects(R"(<object name="sign" x="10" y="10" width="100" height="40">
    <text fontfamily="Georgia" pixelsize="12" wrap="1" halign="right" color="#ff0000">Keep
out</text></object>)");
  const auto& text = level.get<Text>("sign");
  CHECK(level.position("sign") == Vec2{110, 10});
  CHECK(text.text == "Keep\nout");
  CHECK((text.width == 100 && text.size == 12 && text.font == "Georgia" && text.color == Color{255, 0, 0}));
  CHECK((text.align == TextAlign::right && text.baseline == TextBaseline::top));
}

TEST_CASE("tile objects are drawn from the top down, unless their layer says otherwise") {
  const std::string_view objects =
      R"(<object name="near" gid="1" y="50"/><object name="far" gid="1" y="10"/>)";
  Level level;
  level.openObjects(objects);
  CHECK(level.entity("far").next == &level.entity("near"));
  level.open(tmx(concat(R"(<objectgroup draworder="index">)", objects, "</objectgroup>")));
  CHECK(level.entity("near").next == &level.entity("far"));
}

TEST_CASE("a class spawns its definition, with the object's properties over its template's over its tile's") {
  Level level;
  REQUIRE(level.world.define("Door", *parseJson(R"({"fields":{"a":0, "b":0, "c":0, "d":0,
    "key":{"type":"entity"}, "creak":{"type":"asset"}}})",
                                                "")));
  REQUIRE(level.definitions.add(
      *parseJson(R"({"Gate":{"components":["Door"], "properties":{"a":1, "d":1}}})", ""), "d.json"));
  level.files["kit/props.tsx"] =
      R"(<tileset name="Props" tilewidth="32" tileheight="32"><image source="props.png"/>
    <tile id="1" type="Gate"><properties><property name="a" value="2"/><property name="b" value="2"/></properties></tile></tileset>)";
  level.files["kit/gate.tj"] =
      R"({"tileset":{"firstgid":5, "source":"props.tsx"}, "object":{"gid":6, "width":32, "height":64,
    "properties":[{"name":"b", "value":3}, {"name":"c", "value":3}, {"name":"creak", "type":"file", "value":"creak.ogg"}]}})";
  level.openObjects(
      R"(<object template="../kit/gate.tj" x="0" y="64"><properties><property name="c" type="int" value="4"/>
    <property name="key" type="object" value="12"/><property name="editor.locked" value="yes"/>
    <property name="Sprite.opacity" value="0.5"/></properties></object><object id="12" name="Key"/>)");

  const Node& gate = level.entity("Gate");
  const ComponentType& door = *level.world.schema.find("Door");
  const auto field = [&](std::string_view name) {
    return loadField(*door.findField(name), World::row(gate, door)->data(), level.assets.paths);
  };
  CHECK(Value::array({field("a"), field("b"), field("c"), field("d")}) == Value::array({2, 3, 4, 1}));
  CHECK(field("key").referenced() == level.entity("Key").id);
  CHECK(field("creak") == Value("kit/creak.ogg"));
  CHECK(gate.origin->definition == "Gate");
  CHECK(gate.origin->properties["creak"] == Value("kit/creak.ogg"));
  CHECK(gate.origin->properties["key"].referenced() == level.entity("Key").id);
  CHECK(level.position("Gate") == Vec2{16, 32});
  const auto& sprite = level.get<Sprite>("Gate");
  CHECK(sprite.opacity == 0.5);
  CHECK(level.assets.paths.path(sprite.currentFrame(level.assets, 0).value().image) == "kit/props.png");
  CHECK(sprite.currentFrame(level.assets, 0).value().source == Rect{32, 0, 32, 32});

  CHECK(level.fault(tmx("<objectgroup><object type='Gate'><properties>\n<property name='a' "
                        "value='lots'/></properties></object></objectgroup>")) ==
        "maps/level.tmx:4:20: \"Gate\": Door.a must be a number, not \"lots\".");
}

TEST_CASE("a layer is solid by its name, its group's name or its property") {
  const std::string text = tmx(
      R"(<layer name="Ground" offsetx="3"/><layer name="Sky"/><group name="Walls"><layer name="Left"/></group>
    <layer name="Ice"><properties><property name="solid" type="bool" value="true"/></properties></layer>
    <properties><property name="title" value="Cave"/></properties>)");
  Level level;
  level.open(text, Value::array({"Ground", "Walls"}));
  for (const std::string_view name : {"Ground", "Left", "Ice"}) CHECK(level.get<TileMap>(name).solid);
  CHECK_FALSE(level.get<TileMap>("Sky").solid);
  CHECK(level.position("Ground") == Vec2{3, 0});
  CHECK(level.entity("Ice").layer->origin->properties["solid"].boolean());
  CHECK(level.scene->origin->properties["title"] == Value("Cave"));
  CHECK(level.world.get<Scene>(*level.scene)->boundsSize == Vec2{32, 32});
  CHECK(level.fault(text, "Grund") ==
        "maps/level.tmx: solid names \"Grund\", but the map has no tile or object layer of that name. Did "
        "you mean \"Ground\"?");
}

}  // namespace
}  // namespace orrery::tiled
