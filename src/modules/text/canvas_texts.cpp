#include "modules/text/canvas_texts.h"

#include "core/base/hasher.h"

namespace orrery {

Rect boundsOf(const Text& text) {
  const auto bytes = static_cast<double>(text.text.size());
  const auto breaks = std::ranges::count_if(text.text, [](char c) { return c == '\n' || c == '\r'; });
  const double lines = text.width > 0 ? bytes : static_cast<double>(breaks + 1);
  Vec2 reach{text.size * (2 * bytes + 1), text.size * (lines * text.lineHeight + 2)};
  reach += {text.strokeWidth, text.strokeWidth};
  return {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
}

void drawText(const Brush& brush, const Text& text, const Matrix& toScreen) {
  if (text.text.empty() || text.size == 0 || !isInView(brush, boundsOf(text), toScreen)) return;
  placeText(brush, text, brush.target.anchored(toScreen), commands::TextDirection::automatic);
}

void placeText(const Brush& brush, const Text& text, const Matrix& toScreen,
               commands::TextDirection direction) {
  Hasher hasher;
  hasher.addText(text.font);
  hasher.addText(text.text);
  hasher.addInteger(static_cast<uint32_t>(text.fontFile));
  hasher.addNumber(text.size);
  hasher.addNumber(text.width);
  hasher.addInteger((text.bold ? 1 : 0) + (text.italic ? 2 : 0) + 4 * static_cast<int>(direction));
  const commands::Text command{.id = std::bit_cast<std::array<uint32_t, 2>>(hasher.digest()),
                               .familyBytes = static_cast<uint32_t>(text.font.size()),
                               .textBytes = static_cast<uint32_t>(text.text.size()),
                               .bold = text.bold ? 1U : 0U,
                               .italic = text.italic ? 1U : 0U,
                               .size = static_cast<float>(text.size),
                               .wrapWidth = static_cast<float>(text.width),
                               .lineHeight = static_cast<float>(text.size * text.lineHeight),
                               .align = static_cast<uint32_t>(text.align),
                               .baseline = static_cast<uint32_t>(text.baseline),
                               .color = std::bit_cast<uint32_t>(text.color),
                               .stroke = text.strokeWidth > 0 ? std::bit_cast<uint32_t>(text.stroke) : 0,
                               .strokeWidth = static_cast<float>(text.strokeWidth),
                               .fontFile = static_cast<uint32_t>(text.fontFile),
                               .underline = text.underline ? 1U : 0U,
                               .strikethrough = text.strikethrough ? 1U : 0U,
                               .direction = direction};
  const size_t start = brush.with(text.opacity).place(command, brush.target.toDevice(toScreen));
  brush.buffer.extend(start, text.font.data(), text.font.size());
  brush.buffer.extend(start, text.text.data(), text.text.size());
}

}  // namespace orrery
