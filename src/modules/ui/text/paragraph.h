#pragma once

#include "modules/ui/text/font.h"

namespace orrery::ui {

/// How one frame shows a paragraph.
struct TextShowing {
  Ink ink{};
  /// Where its lines go in their box: 0 is the left, and 1 the right.
  double align = 0;
  /// For effects.
  double seconds = 0;
  /// How many of its characters show. The rest keep their room, so nothing moves as more appear.
  size_t characters = SIZE_MAX;
};

/// Styled text, set in lines. It is measured when first needed, and again only for another width.
class Paragraph {
 public:
  Paragraph() = default;
  /// An icon's span holds the path of its picture.
  Paragraph(const Assets& assets, std::vector<Span> spans, Font font);

  [[nodiscard]] bool isOf(const std::vector<Span>& spans, const Font& font) const {
    return spans == spans_ && font == font_;
  }
  [[nodiscard]] bool isEmpty() const { return text_.empty(); }
  /// Whether its first letter runs from the right. It is known once `fit` has been called.
  [[nodiscard]] bool isRightToLeft() const { return isRightToLeft_; }
  [[nodiscard]] std::span<const Span> spans() const { return spans_; }

  /// Its size with lines no wider than `limit`, which may be infinite.
  Vec2 fit(double limit);
  /// The least width at which no word is broken.
  double narrowest();
  /// The offset in its text after each character.
  const std::vector<uint32_t>& graphemes();
  /// For a single line of plain text: how far from the left a caret at that offset stands.
  double caretAt(size_t offset);

  /// Draws it as `fit` last set it, in the middle of the box's height.
  void draw(const Brush& brush, const Rect& box, const Matrix& toScreen, const TextShowing& showing);

 private:
  /// What lies between two places where a line may break.
  struct Word {
    uint32_t start, end;
    /// After the spaces and any line break that follow it.
    uint32_t next;
    double width, fullWidth;
    bool endsLine;
  };
  /// A part of a line that has one style and one direction.
  struct Run {
    uint32_t start, end, span, level;
    double x, width;
    /// For a run whose characters move: where each ends, from the run's start.
    std::vector<double> advances{};
  };
  struct Row {
    std::vector<Run> runs{};
    double width = 0, height = 0;
  };

  [[nodiscard]] size_t spanAt(uint32_t offset) const;
  [[nodiscard]] Font fontOf(size_t span) const { return font_.with(*assets_, spans_[span].style); }
  [[nodiscard]] double widthOf(uint32_t start, uint32_t end) const;
  void findWords();
  uint32_t breakWord(const Word& word, double limit);
  void addRow(uint32_t start, uint32_t end);
  void drawRun(const Brush& brush, Run& run, const Matrix& toScreen, const TextShowing& showing,
               uint32_t shownEnd);

  const Assets* assets_ = nullptr;
  std::vector<Span> spans_;
  Font font_;
  /// All the spans, with an icon as one character.
  std::string text_;
  std::vector<uint32_t> spanEnds_;
  std::vector<uint32_t> graphemes_;
  /// For each byte; empty if all runs from the left.
  std::vector<uint8_t> levels_;
  std::vector<Word> words_;
  std::vector<Row> rows_;
  Vec2 size_;
  /// The limits from which and below which `rows_` is right.
  double fitsFrom_ = 0, fitsBelow_ = 0;
  bool isRightToLeft_ = false;
};

}  // namespace orrery::ui
