#include "core/schema/schema.h"

#include <doctest/doctest.h>

using namespace orrery;

namespace {

enum class Mood : uint8_t { calm, wild };

/// Has a field of every type.
struct Everything {
  bool angry = false;
  double speed = 0;
  int32_t lives = 0;
  std::string title;
  Mood mood = Mood::calm;
  Vec2 aim;
  Color glow;
  double turn = 0;
  double delay = 0;
  Id target = Id::none;
  AssetId image = AssetId::none;
  Value route;
  Value notes;
};

}  // namespace

template <>
inline constexpr auto orrery::describe<Everything> = Description{
    "Everything", "",
    fields(field<&Everything::angry>("angry", ""), field<&Everything::speed>("speed", ""),
           field<&Everything::lives>("lives", "").range(0, 9), field<&Everything::title>("title", ""),
           field<&Everything::mood>("mood", "").oneOf("calm\nwild"), field<&Everything::aim>("aim", ""),
           field<&Everything::glow>("glow", ""), field<&Everything::turn>("turn", "").angle(),
           field<&Everything::delay>("delay", "").duration(), field<&Everything::target>("target", ""),
           field<&Everything::image>("image", ""),
           field<&Everything::route>("route", "").listOf(FieldType::duration),
           field<&Everything::notes>("notes", ""))};

namespace {

const std::string longTitle(100, 't');

Value written() {
  return Value::object({{"angry", "TRUE"},
                        {"speed", " 2.5"},
                        {"lives", "7"},
                        {"title", longTitle},
                        {"mood", "wild"},
                        {"aim", Value::object({{"x", 1}, {"y", "2"}})},
                        {"glow", 0x102030},
                        {"turn", "180 deg"},
                        {"delay", "2min"},
                        {"target", Value::reference(Id{5})},
                        {"image", "../a.png"},
                        {"route", Value::array({"500ms", 1})},
                        {"notes", Value::array({true, "x"})}});
}

}  // namespace

TEST_CASE("data reaches each member of a C++ struct, parsed by its type") {
  Schema schema;
  Record record(schema.define<Everything>());
  REQUIRE(record.setAll(written(), {.file = "data/x/defs.json"}, schema.assetPaths));
  const auto& all = record.as<Everything>();
  CHECK(
      (all.angry && all.speed == 2.5 && all.lives == 7 && all.title == longTitle && all.mood == Mood::wild));
  CHECK((all.aim == Vec2{1, 2} && all.glow == Color{16, 32, 48, 255} && all.turn == pi && all.delay == 120));
  CHECK(
      (all.target == Id{5} && all.route == Value::array({0.5, 1}) && all.notes == Value::array({true, "x"})));
  CHECK(schema.assetPaths.path(all.image) == "data/a.png");
}

TEST_CASE("an author's component with the same fields holds, copies and hashes the same values") {
  Schema schema;
  const ComponentType& native = schema.define<Everything>();
  Value declared;
  const Value reflected = schema.reflect(native);
  for (const Value& field : reflected["fields"].items()) {
    Value& spec = declared.append(std::string(field["name"].string()), {});
    for (const char* key : {"type", "of", "options"}) {
      if (field.find(key) != nullptr) spec.append(key, field[key]);
    }
  }
  const auto authored = schema.define("Twin", Value::object({{"fields", declared}}));
  REQUIRE(authored);

  const auto digest = [&](const ComponentType& type) {
    Record copy;
    {
      Record original(type);
      REQUIRE(original.setAll(written(), {}, schema.assetPaths));
      copy = original;
    }
    Hasher hasher;
    for (const Field& field : type.fields) hashField(field, copy.data(), schema.assetPaths, hasher);
    CHECK(loadField(*type.findField("title"), copy.data(), schema.assetPaths).string() == longTitle);
    return hasher.digest();
  };
  CHECK(digest(**authored) == digest(native));
}

TEST_CASE("a refused value names its file, line, owner, field and bound") {
  Schema schema;
  Record record(schema.define<Everything>());
  Value lives = 12;
  lives.position = {3, 9};
  const Status status = record.set("lives", lives, {"defs.json", "\"Cat\""}, schema.assetPaths);
  REQUIRE_FALSE(status);
  CHECK(status.error().message() == "defs.json:3:9: \"Cat\": Everything.lives must be at most 9, not 12.");
}
