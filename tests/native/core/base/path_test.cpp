#include "core/base/path.h"

#include <doctest/doctest.h>

using namespace orrery;

TEST_CASE("a path resolves against the file that names it, to one spelling") {
  CHECK(resolvePath("levels/a.tmx", "b.png") == "levels/b.png");
  CHECK(resolvePath("levels/a.tmx", "..\\art\\.\\my b.png") == "art/my b.png");
  CHECK(resolvePath("a.tmx", "../../b.png") == "../../b.png");
  CHECK(resolvePath("", "./x//b.png") == "x/b.png");
  CHECK(resolvePath("ui/a.json", "b.json#icons/../ok") == "ui/b.json#icons/../ok");
  CHECK(resolvePath("level#1/a.tmx", "../b.png") == "b.png");
}

TEST_CASE("URLs and absolute paths ignore the file, and cannot be climbed out of") {
  CHECK(resolvePath("levels/a.tmx", "/art/../../b.png") == "/b.png");
  CHECK(resolvePath("levels/a.tmx", "C:\\art\\b.png") == "C:/art/b.png");
  CHECK(resolvePath("levels/a.tmx", "data:image/png;base64,a//b/../c") == "data:image/png;base64,a//b/../c");
  CHECK(resolvePath("https://example.com/x/a.tmx?v=1/2", "../../b.png") == "https://example.com/b.png");
  CHECK(resolvePath("file:///x/y/a.tmx", "../b.png") == "file:///x/b.png");
}

TEST_CASE("a file's stem has no folder and no extension") {
  CHECK(fileStem("levels.v2/cave.one.TMX") == "cave.one");
  CHECK(fileStem("cave") == "cave");
}

TEST_CASE("a plain name is escaped as it joins a URL, and unescaped as it leaves one") {
  const std::string url = resolvePath("https://example.com/x/a.json", "50% #1?.json#a%20");
  CHECK(url == "https://example.com/x/50%25 %231%3F.json#a%20");
  CHECK(relativePath("https://example.com/x/a.json", url, "") == "50% #1?.json#a%20");
}
