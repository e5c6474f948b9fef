#include "modules/ui/text/paragraph.h"

#include "core/base/hasher.h"
#include "modules/text/unicode.h"

namespace orrery::ui {
namespace {

/// Unicode's stand-in for an object in a text.
constexpr std::string_view iconCharacter = "\ufffc";
/// Layout hands back as a float the width that a text asked for.
constexpr double tolerance = 0.01;
/// Text this short, such as a button's, would rather not wrap at all.
constexpr size_t shortText = 16;

std::optional<Frame> iconFrame(const Assets& assets, const Span& span) {
  const Asset* asset = assets.find(assets.paths.intern(span.text));
  return asset != nullptr ? asset->frame(0, 0) : std::nullopt;
}

/// As high as the font, or at its own size beside a bitmap font, whose pixels it should match.
Vec2 iconSize(const Assets& assets, const Span& span, const Font& font) {
  const auto frame = iconFrame(assets, span);
  if (!frame) return {font.size, font.size};
  return font.bitmap != AssetId::none ? frame->size : frame->size * (font.size * 1.1 / frame->size.y);
}

/// How far a wave or a shake has moved a character, in font sizes.
Vec2 swayOf(const SpanStyle& style, size_t index, double seconds) {
  Vec2 sway;
  if (style.wave) sway.y = 0.14 * std::sin(seconds * 6 - static_cast<double>(index) * 0.6);
  if (!style.shake) return sway;
  const uint64_t bits = scramble(index * 977 + static_cast<uint64_t>(seconds * 24) * 7919);
  return sway + Vec2{static_cast<double>(bits & 255) - 127.5, static_cast<double>(bits >> 8 & 255) - 127.5} *
                    (0.08 / 127.5);
}

}  // namespace

Paragraph::Paragraph(const Assets& assets, std::vector<Span> spans, Font font)
    : assets_(&assets), spans_(std::move(spans)), font_(std::move(font)) {
  for (const Span& span : spans_) {
    text_ += span.kind == Span::Kind::icon ? iconCharacter : span.text;
    spanEnds_.push_back(text_.size());
  }
}

size_t Paragraph::spanAt(uint32_t offset) const {
  return std::min<size_t>(std::ranges::upper_bound(spanEnds_, offset) - spanEnds_.begin(), spans_.size() - 1);
}

double Paragraph::widthOf(uint32_t start, uint32_t end) const {
  double width = 0;
  while (start < end) {
    const size_t span = spanAt(start);
    const uint32_t stop = std::min(end, spanEnds_[span]);
    width += spans_[span].kind == Span::Kind::icon
                 ? iconSize(*assets_, spans_[span], fontOf(span)).x
                 : fontOf(span).widthOf(*assets_, std::string_view(text_).substr(start, stop - start));
    start = stop;
  }
  return width;
}

const std::vector<uint32_t>& Paragraph::graphemes() {
  if (graphemes_.empty() && !text_.empty()) graphemes_ = graphemeEndsIn(text_);
  return graphemes_;
}

void Paragraph::findWords() {
  if (!words_.empty()) return;
  const auto found = lineBreaksIn(text_);
  uint32_t start = 0;
  for (const uint32_t next : std::vector<uint32_t>(found.begin(), found.end())) {
    uint32_t end = next;
    while (end > start && std::string_view(" \r\n").find(text_[end - 1]) != std::string_view::npos) --end;
    const bool endsLine = text_[next - 1] == '\n' || text_[next - 1] == '\r';
    const double width = widthOf(start, end);
    words_.push_back({start, end, next, width, endsLine ? width : width + widthOf(end, next), endsLine});
    start = next;
  }
}

double Paragraph::narrowest() {
  if (text_.size() <= shortText) return fit(INFINITY).x;
  findWords();
  double widest = 0;
  for (const Word& word : words_) widest = std::max(widest, word.width);
  return widest;
}

/// Adds rows for all of an overlong word but its last part, and gives where that starts.
uint32_t Paragraph::breakWord(const Word& word, double limit) {
  uint32_t start = word.start;
  uint32_t last = start;
  double pen = 0;
  const auto& ends = graphemes();
  for (auto end = std::ranges::upper_bound(ends, start); end != ends.end() && *end <= word.end;
       last = *end++) {
    const double width = widthOf(last, *end);
    if (pen + width > limit && last > start) {
      addRow(std::exchange(start, last), last);
      pen = 0;
    }
    pen += width;
  }
  return start;
}

void Paragraph::addRow(uint32_t start, uint32_t end) {
  std::vector<Run> runs;
  std::vector<uint32_t> runLevels;
  for (uint32_t at = start; at < end;) {
    const auto span = static_cast<uint32_t>(spanAt(at));
    const uint32_t level = levels_.empty() ? 0 : levels_[at];
    uint32_t stop = levels_.empty() ? std::min(end, spanEnds_[span]) : at + 1;
    while (stop < std::min(end, spanEnds_[span]) && levels_[stop] == level) ++stop;
    runs.push_back({at, stop, span, level, 0, widthOf(at, stop)});
    runLevels.push_back(level);
    at = stop;
  }
  Row& row = rows_.emplace_back();
  row.height = runs.empty() ? font_.with(*assets_, {}).height(*assets_) : 0;
  for (const size_t index : visualOrder(runLevels)) {
    Run& run = runs[index];
    const Font font = fontOf(run.span);
    run.x = std::exchange(row.width, row.width + run.width);
    row.height = std::max(row.height, font.height(*assets_));
    if (spans_[run.span].kind == Span::Kind::icon)
      row.height = std::max(row.height, iconSize(*assets_, spans_[run.span], font).y);
  }
  row.runs = std::move(runs);
  size_ = {std::max(size_.x, row.width), size_.y + row.height};
}

Vec2 Paragraph::fit(double limit) {
  limit = std::min(limit, 1e30) + tolerance;
  if (text_.empty() || (limit >= fitsFrom_ && limit < fitsBelow_)) return size_;
  const auto restart = [&] {
    rows_.clear();
    size_ = {};
    fitsFrom_ = 0;
    fitsBelow_ = INFINITY;
  };
  restart();
  const auto levels = bidiLevelsIn(text_);
  levels_.assign(levels.begin(), levels.end());
  isRightToLeft_ = !levels.empty() && levels.back() % 2 == 1;
  // Most labels are one line that fits, and need no breaks to be found.
  if (text_.find_first_of("\r\n") == std::string::npos) {
    addRow(0, text_.size());
    fitsFrom_ = size_.x;
    if (size_.x <= limit) return size_;
    const double whole = size_.x;
    restart();
    fitsBelow_ = whole;
  }
  findWords();
  uint32_t start = 0;
  uint32_t end = 0;
  double pen = 0;
  for (const Word& word : words_) {
    if (pen + word.width > limit && end > start) {
      fitsBelow_ = std::min(fitsBelow_, pen + word.width);
      addRow(std::exchange(start, word.start), end);
      pen = 0;
    }
    if (word.width > limit) {
      start = breakWord(word, limit);
      pen = widthOf(start, word.end) - word.width;
      fitsBelow_ = std::min(fitsBelow_, limit + tolerance);
      fitsFrom_ = limit - tolerance;
    }
    fitsFrom_ = std::max(fitsFrom_, std::min(pen + word.width, limit));
    pen += word.fullWidth;
    end = word.end;
    if (!word.endsLine) continue;
    addRow(std::exchange(start, word.next), end);
    end = start;
    pen = 0;
  }
  addRow(start, end);
  // Given back this width, it must break in the same places.
  size_.x = std::max(size_.x, std::min(fitsFrom_, limit - tolerance));
  return size_;
}

double Paragraph::caretAt(size_t offset) {
  fit(INFINITY);
  if (rows_.empty()) return 0;
  for (const Run& run : rows_[0].runs) {
    if (offset < run.start || offset > run.end) continue;
    const double before = widthOf(run.start, offset);
    return run.x + (run.level % 2 == 1 ? run.width - before : before);
  }
  return 0;
}

void Paragraph::drawRun(const Brush& brush, Run& run, const Matrix& toScreen, const TextShowing& showing,
                        uint32_t shownEnd) {
  const Span& span = spans_[run.span];
  const Font font = fontOf(run.span);
  const bool isReversed = run.level % 2 == 1;
  Ink ink = showing.ink;
  if (span.style.color.a != 0) ink.color = span.style.color;
  // `from` and `to` are measured from the run's start.
  const auto drawPart = [&](uint32_t start, uint32_t end, double from, double to, size_t index) {
    const Vec2 sway = swayOf(span.style, index, showing.seconds) * font.size;
    const Matrix placed =
        toScreen * Matrix{.x = run.x + (isReversed ? run.width - to : from) + sway.x, .y = sway.y};
    if (span.kind != Span::Kind::icon) {
      font.draw(*assets_, brush, std::string_view(text_).substr(start, end - start), placed, ink, isReversed,
                span.style.underline);
    } else if (const auto frame = iconFrame(*assets_, span)) {
      const Vec2 size = iconSize(*assets_, span, font);
      brush.drawFrame(
          *frame, placed * Matrix{.a = size.x / frame->size.x, .d = size.y / frame->size.y, .y = -size.y / 2},
          white, Edges::anywhere);
    }
  };
  const uint32_t end = std::min(run.end, shownEnd);
  // Letters of scripts that run from the right are joined, so such a run moves as one.
  if (isReversed || !(span.style.wave || span.style.shake))
    return drawPart(run.start, end, 0, isReversed && end < run.end ? widthOf(run.start, end) : run.width,
                    run.start);
  const auto& ends = graphemes();
  uint32_t start = run.start;
  size_t part = 0;
  for (auto each = std::ranges::upper_bound(ends, start); each != ends.end() && start < end; ++each, ++part) {
    const uint32_t stop = std::min(*each, end);
    if (part == run.advances.size()) run.advances.push_back(widthOf(run.start, stop));
    drawPart(start, stop, part > 0 ? run.advances[part - 1] : 0, run.advances[part], each - ends.begin());
    start = stop;
  }
}

void Paragraph::draw(const Brush& brush, const Rect& box, const Matrix& toScreen,
                     const TextShowing& showing) {
  uint32_t shownEnd = text_.size();
  if (showing.characters != SIZE_MAX && showing.characters < graphemes().size())
    shownEnd = showing.characters > 0 ? graphemes_[showing.characters - 1] : 0;
  const Rect view = toScreen.inverse().bounds(brush.target.view());
  double top = box.y + std::max(0.0, (box.height - size_.y) / 2);
  if (rows_.size() == 1) top = box.y + (box.height - size_.y) / 2;
  for (Row& row : rows_) {
    const double left = box.x + (box.width - row.width) * showing.align;
    const double middle = top + row.height / 2;
    top += row.height;
    if (top + row.height < view.y || middle - row.height > view.bottom()) continue;
    for (Run& run : row.runs) {
      if (run.start < shownEnd)
        drawRun(brush, run, toScreen * Matrix{.x = left, .y = middle}, showing, shownEnd);
    }
  }
}

}  // namespace orrery::ui
