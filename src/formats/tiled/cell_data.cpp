#include "formats/tiled/cell_data.h"

namespace orrery::tiled {
namespace {

constexpr std::array<std::string_view, 4> compressions{"", "zlib", "gzip", "zstd"};
constexpr double farthest = maxCellDistance / 4.0;

bool isBlank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

int sextetOf(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  return c == '+' ? 62 : c == '/' ? 63 : -1;
}

std::optional<std::string> decodeBase64(std::string_view text) {
  std::string bytes;
  uint32_t bits = 0;
  int count = 0;
  for (const char c : text) {
    if (isBlank(c) || c == '=') continue;
    const int sextet = sextetOf(c);
    if (sextet < 0) return {};
    bits = bits << 6 | static_cast<uint32_t>(sextet);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

std::optional<Gid> parseGid(std::string_view word) {
  uint64_t gid = 0;
  bool plain = !word.empty() && word.size() <= 10;
  for (const char c : word) {
    plain = plain && c >= '0' && c <= '9';
    gid = gid * 10 + static_cast<uint64_t>(c - '0');
  }
  if (plain && gid <= UINT32_MAX) return static_cast<Gid>(gid);
  // Some tools write gids as signed numbers, or with ".0".
  const auto number = parseNumber(word);
  if (!number || *number != std::floor(*number) || *number < INT32_MIN || *number > UINT32_MAX) return {};
  return static_cast<Gid>(static_cast<int64_t>(*number));
}

}  // namespace

class CellData::Decoder {
 public:
  Decoder(const Piece& piece, const Tilesets& tilesets, TileLayer& layer)
      : piece_(piece), tilesets_(tilesets), layer_(layer), at_(piece.data.value().position) {}

  void run() {
    const Value& data = piece_.data.value();
    if (piece_.decompressed != nullptr) {
      if (piece_.decompressed->empty()) fail("is damaged, or is not ", piece_.compression, " data.");
      readBytes(*piece_.decompressed);
    } else if (data.isArray()) {
      for (const Value& item : data.items()) {
        at_ = item.position;
        if (!take(item.isString() ? std::string(item.string()) : item.describe())) return;
      }
    } else if (!piece_.isBase64) {
      readCsv(data.string());
    } else if (const auto bytes = decodeBase64(data.string())) {
      readBytes(*bytes);
    } else {
      fail("is not valid base64.");
    }
    if (count_ < piece_.cellCount()) refuseCount(concat("only ", count_));
  }

 private:
  void readBytes(std::string_view bytes) {
    for (size_t offset = 0; offset + 4 <= bytes.size(); offset += 4) {
      Gid gid = 0;
      for (size_t i = 0; i < 4; ++i) gid |= Gid{static_cast<unsigned char>(bytes[offset + i])} << (8 * i);
      if (!take(gid)) return;
    }
    if (bytes.size() > 4 * piece_.cellCount()) refuseCount("more");
  }

  /// A comma or a line break ends each gid.
  void readCsv(std::string_view text) {
    bool mayTakeComma = false;
    for (size_t offset = 0; offset < text.size();) {
      const char c = text[offset];
      size_t end = offset + 1;
      if (c == ',' && mayTakeComma) {
        mayTakeComma = false;
      } else if (!isBlank(c)) {
        end = offset;
        while (end < text.size() && text[end] != ',' && text[end] != '\n') ++end;
        while (end > offset && isBlank(text[end - 1])) --end;
        if (!take(text.substr(offset, end - offset))) return;
        mayTakeComma = true;
      }
      at_ = c == '\n' ? TextPosition{at_.line + 1, 1}
                      : TextPosition{at_.line, at_.column + static_cast<uint32_t>(end - offset)};
      offset = end;
    }
  }

  bool take(std::string_view word) {
    if (const auto gid = parseGid(word)) return take(*gid);
    const bool hasGap = word.find(' ') != std::string_view::npos;
    return fail("must be whole numbers with commas between them, not ", inQuotes(word),
                hasGap ? ". Is a comma missing?" : ".");
  }

  bool take(Gid gid) {
    if (count_ == piece_.cellCount()) return refuseCount("more");
    const CellBox& box = piece_.box;
    const auto width = static_cast<size_t>(box.right - box.left);
    const Cell cell{box.left + static_cast<int32_t>(count_ % width),
                    box.top + static_cast<int32_t>(count_ / width)};
    ++count_;
    if (withoutFlags(gid) == 0) return true;
    if (gid != lastAllowed_ && !tilesets_.allows(gid)) {
      tilesets_.refuse(gid, {piece_.data.file(), at_},
                       concat("The cell (", cell.x, ", ", cell.y, ") of the layer ", inQuotes(layer_.name)));
      return false;
    }
    lastAllowed_ = gid;
    layer_.cells.set(cell, gid);
    return true;
  }

  bool refuseCount(std::string_view found) {
    const CellBox& box = piece_.box;
    return fail(concat("must fill ", box.right - box.left, "×", box.bottom - box.top, " cells, but holds "),
                found, ".");
  }

  bool fail(std::string_view first, std::string_view second = {}, std::string_view third = {}) {
    piece_.data.reading().fail(failAt({piece_.data.file(), at_}, Code::invalidMap, "The data of the layer ",
                                      inQuotes(layer_.name), " ", first, second, third));
    return false;
  }

  const Piece& piece_;
  const Tilesets& tilesets_;
  TileLayer& layer_;
  TextPosition at_;
  size_t count_ = 0;
  Gid lastAllowed_ = 0;
};

void CellData::add(const Element& layer, const MapGrid& grid, bool isInfinite) {
  const Element data = layer.isXml() ? layer.child("data") : layer;
  const std::string_view key = layer.isXml() ? "" : "data";
  Piece piece{.layer = layerCount_++, .isBase64 = data.choice("encoding", "csv\nbase64") == 1};
  if (piece.isBase64)
    piece.compression = compressions.at(data.choice("compression", "none\nzlib\ngzip\nzstd"));

  const auto readCell = [](const Element& element) {
    return Cell{element.whole("x", 0, -farthest, farthest), element.whole("y", 0, -farthest, farthest)};
  };
  const Cell shift = readCell(layer);
  const auto addPiece = [&](const Element& holder, Cell corner, int32_t width, int32_t height) {
    piece.box = {corner.x, corner.y, corner.x + width, corner.y + height};
    piece.data = holder.has(key) ? holder.with(holder[key]) : holder;
    const auto blocks = [](int32_t from, int32_t to) {
      return std::ceil(to / double{Cells::blockSide}) - std::floor(from / double{Cells::blockSide});
    };
    cellCount_ += blocks(piece.box.left, piece.box.right) * blocks(piece.box.top, piece.box.bottom) *
                  Cells::blockSide * Cells::blockSide;
    holder.limit(cellCount_, maxCells, "cells");
    extent_.include(piece.box);
    pieces_.push_back(piece);
  };

  const std::vector<Element> chunks = data.children("chunk", "chunks");
  for (const Element& chunk : chunks) {
    const Cell corner = readCell(chunk);
    addPiece(chunk, {corner.x + shift.x, corner.y + shift.y}, chunk.whole("width", {}, 0, farthest),
             chunk.whole("height", {}, 0, farthest));
  }
  // An empty layer of an infinite map has no data.
  const Value& whole = data[key];
  if (chunks.empty() &&
      (!whole.items().empty() || !trimmed(whole.string()).empty() || (!isInfinite && data))) {
    addPiece(data, shift, layer.whole("width", grid.width, 0, farthest),
             layer.whole("height", grid.height, 0, farthest));
  }
}

void CellData::requestDecompression() {
  for (Piece& piece : pieces_) {
    const Value& data = piece.data.value();
    if (piece.compression.empty() || !data.isString() || piece.cellCount() == 0) continue;
    piece.decompressed = piece.data.reading().sources.decompressed(
        piece.compression, 4 * piece.cellCount(), trimmed(data.string()), piece.data.place());
  }
}

void CellData::decode(const Tilesets& tilesets, std::vector<TileLayer>& layers) const {
  for (const Piece& piece : pieces_) {
    if (!piece.data.reading().failed()) Decoder(piece, tilesets, layers[piece.layer]).run();
  }
}

}  // namespace orrery::tiled
