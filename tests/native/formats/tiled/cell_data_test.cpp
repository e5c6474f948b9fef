#include <doctest/doctest.h>

#include "formats/tiled/map_files.h"

namespace orrery::tiled {
namespace {

std::string layer(std::string_view data) { return tmx(concat(R"(<layer name="Ground">)", data, "</layer>")); }
std::string csv(std::string_view gids) { return layer(concat(R"(<data encoding="csv">)", gids, "</data>")); }
std::string jsonLayer(std::string_view members) {
  return tmj(concat(R"({"type":"tilelayer", "name":"Ground", )", members, "}"));
}

std::vector<CellValue> cellsOf(Maps& files, std::string_view text) {
  const auto map = files.read(text);
  REQUIRE_MESSAGE(map, map.error().message());
  std::vector<CellValue> cells;
  (*map)->tileLayers.at(0).cells.collect(allCells, cells);
  return cells;
}

TEST_CASE("every encoding gives the same cells") {
  Maps files;
  files.files["zlib 16 packed"] = std::string("\1\0\0\0\0\0\0\0\3\0\0\x80\x08\0\0\0", 16);
  const std::vector<CellValue> expected{{{0, 0}, 1}, {{0, 1}, 0x80000003}, {{1, 1}, 8}};
  for (const std::string& text : {
           csv("\n1,0,\n2147483651,8\n"),
           csv("\r\n 1, 0\r\n -2147483645, 8,\r\n"),
           layer(R"(<data><tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="8"/></data>)"),
           layer("<data encoding=\"base64\">\n  AQAAAAAAAAAD\n  AACACAAAAA==\n</data>"),
           layer(R"(<data encoding="base64" compression="zlib"> packed </data>)"),
           jsonLayer(R"("data":[1, 0, 2147483651, 8])"),
           jsonLayer(R"("data":[1.0, "0", -2147483645, /* last */ 8,])"),
           jsonLayer(R"("data":"AQAAAAAAAAADAACACAAAAA==", "encoding":"base64", "compression":"")"),
           "\xEF\xBB\xBF" + csv("1,0,2147483651,8"),
           "\xEF\xBB\xBF" + jsonLayer(R"("data":[1,0,2147483651,8])"),
       }) {
    CAPTURE(text);
    CHECK(cellsOf(files, text) == expected);
  }
}

TEST_CASE("a chunk of an infinite map may lie below zero, and bounds the map") {
  Maps files;
  const auto map = files.read(tmx(R"(<layer name="Ground"><data encoding="csv">
    <chunk x="-16" y="-16" width="2" height="1">1,2</chunk><chunk x="32" y="0" width="1" height="1">3</chunk>
    </data></layer><layer name="Empty"><data encoding="csv"/></layer>)",
                                  R"(infinite="1")"));
  REQUIRE(map);
  CHECK((*map)->tileCount() == 3);
  CHECK((*map)->tileLayers[0].cells.at({-16, -16}) == 1);
  CHECK((*map)->place({-16, -16}, 1, {16, 16}).apply({}) == Vec2{-256, -256});
  CHECK((*map)->bounds == Rect{-256, -256, 784, 272});
}

TEST_CASE("a fault in the cells is reported at its own line") {
  Maps files;
  const std::string data = "The data of the layer \"Ground\" ";
  const std::string noTile =
      "The cell (1, 1) of the layer \"Ground\" has the gid 9, but the tileset \"Sheet\" has no tile 8: its "
      "image holds 8.";
  CHECK(files.fault(csv("\n1,2,\n3,9\n")) == "maps/level.tmx:5:3: " + noTile);
  CHECK(files.fault(jsonLayer("\"data\":[1,2,\n3,9]")) == "maps/level.tmx:4:3: " + noTile);
  CHECK(files.fault(layer("<data>\n<tile/>\n<tile/>\n<tile/>\n<tile gid=\"9\"/></data>")) ==
        "maps/level.tmx:7:1: " + noTile);
  CHECK(files.fault(csv("\n1,2,\n3 4\n")) ==
        "maps/level.tmx:5:1: " + data +
            "must be whole numbers with commas between them, not \"3 4\". Is a comma missing?");
  CHECK(files.fault(csv("\n1,,3,4")) ==
        "maps/level.tmx:4:3: " + data + "must be whole numbers with commas between them, not \"\".");
  CHECK(files.fault(csv("\n1,2,3")) ==
        "maps/level.tmx:4:6: " + data + "must fill 2×2 cells, but holds only 3.");
  CHECK(files.fault(csv("\n1,2,3,4,5")) ==
        "maps/level.tmx:4:9: " + data + "must fill 2×2 cells, but holds more.");
  CHECK(files.fault(jsonLayer("\"data\":[1,2\n3,4]")).starts_with("maps/level.tmx:4:1: Expected a comma"));
  CHECK(files.fault(layer(R"(<data encoding="base64">AQ*A</data>)")).ends_with("is not valid base64."));
  CHECK(files.fault(layer(R"(<data encoding="base64" compression="gzip">AQAA</data>)"))
            .ends_with("is damaged, or is not gzip data."));
  CHECK(files.fault(layer(R"(<data encoding="base64" compression="lzma">AQAA</data>)"))
            .ends_with(R"("zstd", not "lzma".)"));
}

TEST_CASE("what follows packed cells in JSON keeps its line and column") {
  Maps files;
  CHECK(files.fault(jsonLayer("\"data\":[1,2,\n3,4], \"opacity\":\"0,5\"")) ==
        "maps/level.tmx:4:17: opacity must be a number, not \"0,5\". Write decimals with a point, and no "
        "commas.");
}

TEST_CASE("random cells survive being written and read, as XML and as JSON") {
  uint64_t state = 7;
  const auto below = [&](uint32_t bound) { return static_cast<uint32_t>(scramble(++state) % bound); };
  Maps files;
  for (int round = 0; round < 40; ++round) {
    const CellBox box{static_cast<int32_t>(below(80)) - 40, static_cast<int32_t>(below(80)) - 40};
    const auto width = static_cast<int32_t>(1 + below(40));
    const auto height = static_cast<int32_t>(1 + below(20));
    Cells written;
    std::string gids;
    for (int32_t index = 0; index < width * height; ++index) {
      const Gid gid = below(3) == 0 ? 0 : (1 + below(8)) | below(16) << 28;
      written.set({box.left + index % width, box.top + index / width}, gid);
      gids += concat(index == 0 ? "" : below(9) == 0 ? ",\n" : ",", gid);
    }
    std::vector<CellValue> expected;
    written.collect(allCells, expected);
    CHECK(cellsOf(files, csv(concat("<chunk x='", box.left, "' y='", box.top, "' width='", width,
                                    "' height='", height, "'>", gids, "</chunk>"))) == expected);
    CHECK(cellsOf(files, jsonLayer(concat(R"("chunks":[{"x":)", box.left, R"(,"y":)", box.top, R"(,"width":)",
                                          width, R"(,"height":)", height, R"(,"data":[)", gids, "]}]"))) ==
          expected);
  }
}

}  // namespace
}  // namespace orrery::tiled
