#include <doctest/doctest.h>

#include "formats/tiled/map_files.h"

namespace orrery::tiled {
namespace {

std::shared_ptr<TiledMap> read(Maps& files, std::string_view text) {
  const auto map = files.read(text);
  REQUIRE_MESSAGE(map, map.error().message());
  return *map;
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST_CASE("a tileset file is told apart by its content, and its paths resolve against it") {
  Maps files;
  files.files["sets/é b.TSX"] = R"({"tilewidth":"14", "tileheight":14, "margin":1, "spacing":2, "columns":99,
    "firstgid":500, "image":"..\\art\\a.png", "transparentcolor":"#ff00ff"})";
  const auto map = read(files, tmx(R"(<tileset firstgid="20" source="..\sets\é b.TSX"/>)"));
  const auto frame = map->frame(25, 0);
  REQUIRE(frame);
  CHECK(files.assets.paths.path(frame->image) == "art/a.png#key=ff00ff");
  CHECK(frame->source == Rect{17, 17, 14, 14});
  CHECK(map->hasTile(27));
  CHECK_FALSE(map->hasTile(28));
  CHECK_FALSE(map->hasTile(9));
}

TEST_CASE("a collection has gaps, sub-rectangles and embedded images") {
  Maps files;
  const auto map = read(files, tmx(R"(<tileset firstgid="10" tilecount="3">
    <tile id="0"><image source="a.png" width="5" height="5"/></tile>
    <tile id="7" x="8" y="4" width="10" height="20"><image source="a.png"/></tile>
    <tile id="8"><image format="png"><data encoding="base64"> iVBO
      Rw== </data></image></tile></tileset>)"));
  CHECK(map->frame(10, 0).value().source == Rect{0, 0, 64, 32});
  CHECK(map->frame(17, 0).value().source == Rect{8, 4, 10, 20});
  CHECK(files.assets.paths.path(map->frame(18, 0).value().image) == "data:image/png;base64,iVBORw==");
  CHECK_FALSE(map->hasTile(11));
}

TEST_CASE("JSON from before Tiled 1.2 keeps tiles and properties in objects") {
  Maps files;
  files.files["maps/old.json"] = R"({"tilewidth":16, "tileheight":16, "image":"a.png",
    "tiles":{"2":{"type":"Lava", "animation":[{"tileid":3, "duration":50}, {"tileid":2, "duration":50}]}},
    "tileproperties":{"2":{"heat":"9", "note":"9"}}, "tilepropertytypes":{"2":{"heat":"int", "note":"string"}}})";
  const auto map = read(files, tmx(R"(<tileset firstgid="10" source="old.json"/>)"));
  CHECK(map->tile(12)->className == "Lava");
  CHECK(map->tile(12)->properties == Value::object({{"heat", 9}, {"note", "9"}}));
  CHECK(map->frame(12, 0).value().source.x == 48);
}

TEST_CASE("properties of every type read alike from XML and JSON") {
  const Value expected =
      Value::object({{"text", "two\nlines"},
                     {"count", 3},
                     {"on", true},
                     {"tint", "#11223380"},
                     {"unset", {}},
                     {"sound", "audio/hit.ogg"},
                     {"target", Value::reference(Id{4})},
                     {"nobody", {}},
                     {"stats", Value::object({{"speed", 1.5}, {"data", Value::array({2})}})},
                     {"list", Value::array({"a", Value::array({"maps/b.png"})})}});
  Maps files;
  CHECK(read(files, tmx("<properties><property name=\"text\">two\r\nlines</property>"
                        R"(
    <property name="count" type="int" value="3"/><property name="on" type="bool" value="true"/>
    <property name="tint" type="color" value="#80112233"/><property name="unset" type="color" value=""/>
    <property name="sound" type="file" value="../audio/hit.ogg"/>
    <property name="target" type="object" value="4"/><property name="nobody" type="object" value="0"/>
    <property name="stats" type="class" propertytype="Stats"><properties>
      <property name="speed" type="float" value="1.5"/>
      <property name="data" type="list"><item type="int" value="2"/></property></properties></property>
    <property name="list" type="list"><item value="a"/><item type="list"><item type="file" value="b.png"/></item></property>
    </properties>)"))
            ->properties == expected);
  CHECK(read(files, tmj("", R"("properties":[{"name":"text", "type":"string", "value":"two\nlines"},
    {"name":"count", "type":"int", "value":"3"}, {"name":"on", "type":"bool", "value":true},
    {"name":"tint", "type":"color", "value":"#80112233"}, {"name":"unset", "type":"color", "value":""},
    {"name":"sound", "type":"file", "value":"../audio/hit.ogg"},
    {"name":"target", "type":"object", "value":4}, {"name":"nobody", "type":"object", "value":0},
    {"name":"stats", "type":"class", "value":{"speed":1.5, "data":[{"type":"int", "value":2}]}},
    {"name":"list", "type":"list", "value":[{"type":"string", "value":"a"},
      {"type":"list", "value":[{"type":"file", "value":"b.png"}]}]}],)"))
            ->properties == expected);
}

TEST_CASE("through groups, offsets add while opacity, tint and parallax multiply") {
  Maps files;
  const auto map = read(files, tmx(R"(
    <group offsetx="1" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" mode="add" visible="0">
      <group offsetx="2" offsety="3"><imagelayer name="Sky" x="10" y="20" opacity="0.5" tintcolor="#8080ff" parallaxx="0.5" repeatx="1"/></group>
    </group><objectgroup name="Things" tintcolor="ff0000"/>)",
                                   R"(parallaxoriginx="7" backgroundcolor="#80102030")"));
  REQUIRE(map->layers.size() == 2);
  const MapLayer& sky = map->layers[0];
  CHECK(sky.offset == Vec2{13, 23});
  CHECK(sky.tint == Color{128, 64, 0});
  CHECK(sky.settings.opacity == 0.25);
  CHECK(sky.settings.parallax == Vec2{0.25, 1});
  CHECK(sky.settings.parallaxOrigin == Vec2{7, 0});
  CHECK(sky.settings.blend == Blend::normal);
  CHECK((sky.repeatX && !sky.repeatY && !sky.settings.visible));
  CHECK(map->layers[1].tint == white);
  CHECK(map->background == Color{0x10, 0x20, 0x30, 0x80});
}

TEST_CASE("layers that share a name are numbered") {
  Maps files;
  std::vector<std::string> names;
  const auto map = read(files, tmx(R"(<layer name="A"/><objectgroup name="A"/><layer name="A 2"/><layer/>)"));
  for (const MapLayer& layer : map->layers) names.push_back(layer.name);
  CHECK(names == std::vector<std::string>{"A", "A 3", "A 2", "Layer 1"});
}

TEST_CASE("a tile's shapes run along an isometric tileset's grid") {
  Maps files;
  const auto map = read(files, tmx("", "", R"(<grid orientation="isometric" width="16" height="8"/>
    <tile id="0"><objectgroup><object width="8" height="8"><properties><property name="oneWay" type="bool" value="true"/></properties></object>
    <object x="3" y="3"><point/></object></objectgroup></tile>)"));
  const auto& shapes = map->tile(1)->shapes;
  REQUIRE(shapes.size() == 1);
  CHECK(shapes[0].points == std::vector<Vec2>{{8, 8}, {16, 12}, {8, 16}, {0, 12}});
  CHECK(shapes[0].oneWay);
}

TEST_CASE("a fault names its file, line and cause") {
  Maps files;
  files.files["maps/map.tsx"] = tmx("");
  const auto object = [](std::string_view text) {
    return tmx(concat("<objectgroup>\n", text, "</objectgroup>"));
  };
  CHECK(files.fault(object(R"(<object x="1,5"/>)")) ==
        "maps/level.tmx:4:9: x must be a number, not \"1,5\". Write decimals with a point, and no commas.");
  CHECK(files.fault(object(R"(<object><polygon points="0,0 1,5,2"/></object>)")) ==
        "maps/level.tmx:4:18: A point must be two numbers, as 1.5,2, not \"1,5,2\".");
  CHECK(files.fault(object(R"(<object template="a.tx"/>)")) == "maps/level.tmx:4:9: There is no maps/a.tx.");
  CHECK(files.fault(object("<object></objekt>")) ==
        "maps/level.tmx:4:11: This closing tag does not match the tag that is open.");
  CHECK(files.fault(object(
            R"(<object><properties><property name="hp" type="int" value="x"/></properties></object>)")) ==
        "maps/level.tmx:4:52: The property hp must be a number, not \"x\".");
  CHECK(files.fault(tmx(R"(<tileset firstgid="9" source="map.tsx"/>)")) ==
        "maps/map.tsx:1:1: Expected a Tiled tileset, but this file holds \"map\".");
  CHECK(files.fault(tmx("", R"(orientation="isometrik")")).ends_with("Did you mean \"isometric\"?"));
  CHECK(files.fault("<map/>") == "maps/level.tmx:1:1: \"tilewidth\" is missing here.");
  CHECK(files.fault("[1]") == "maps/level.tmx:1:1: Expected a Tiled map, but this file is not one.");
}

TEST_CASE("an animation with a missing frame is a fault only where it is used") {
  Maps files;
  const std::string_view tile =
      R"(<tile id="0"><animation><frame tileid="50" duration="1"/></animation></tile>)";
  CHECK(files.fault(tmx(R"(<layer><data encoding="csv">2,2,2,2</data></layer>)", "", tile)).empty());
  CHECK(files.fault(tmx(R"(<layer><data encoding="csv">2,2,2,1</data></layer>)", "", tile))
            .ends_with("This frame shows tile 50, which its tileset does not have."));
}

TEST_CASE("each limit is refused by name") {
  Maps files;
  CHECK(
      files
          .fault(tmx(
              R"(<layer width="8200" height="8200"><data encoding="base64" compression="zlib">AA</data></layer>)"))
          .ends_with("The map has more than 67108864 cells."));
  CHECK(files.fault(tmx(repeated("<group>", 300) + repeated("</group>", 300)))
            .ends_with("nested more than 200 deep."));
  CHECK(files.fault(tmx(repeated("<layer/>", 4097))).ends_with("more than 4096 layers."));
  CHECK(files.fault(tmx(repeated("<tileset firstgid='9'/>", 4096))).ends_with("more than 4096 tilesets."));
  files.files["maps/big.tx"] =
      concat("<template><object note='", std::string(1 << 20, 'x'), "'/></template>");
  CHECK(files.fault(tmx("<objectgroup>" + repeated("<object template='big.tx'/>", 70) + "</objectgroup>"))
            .ends_with("counting each use."));
}

TEST_CASE("a file cut off at any byte is refused, with a line") {
  Maps files;
  const std::string xml =
      tmx(R"(<layer name="é"><data encoding="csv">1,2,3,4</data></layer><!-- a --><objectgroup>
    <object id="1" x="1.5"><text wrap="1">a &amp; b</text></object></objectgroup>)");
  const std::string json =
      tmj(R"({"type":"tilelayer", "name":"é\u00e9", "visible":true, "data":[1, 2, 3, 4]})");
  for (const std::string& whole : {xml, json}) {
    REQUIRE(files.read(whole));
    for (size_t size = 0; size + 1 < whole.size(); ++size) {
      const auto cut = files.read(whole.substr(0, size));
      CAPTURE(size);
      REQUIRE_FALSE(cut);
      REQUIRE(cut.error().code == Code::syntax);
      REQUIRE(cut.error().place.position.line > 0);
    }
  }
}

}  // namespace
}  // namespace orrery::tiled
