#pragma once

#include <map>

#include "modules/ui/text/markup.h"

namespace orrery::ui {

struct Language {
  /// As in "en" or "pt-BR".
  std::string tag{};
  /// Empty for the language that the game's own texts are written in.
  std::string file{};
  /// What its speakers call it.
  std::string name{};
  bool isRightToLeft = false;
  /// By key: markup, or an object of markup by plural category.
  std::map<std::string, Value, std::less<>> entries{};
};

/// The game's languages. The first is the one that the others fall back on.
class Translations {
 public:
  /// Adds a language from a file's text, or replaces the one with that tag. A failure changes nothing.
  Status add(const std::string& tag, std::string_view text, const std::string& file);

  [[nodiscard]] std::span<const Language> all() const { return languages_; }
  [[nodiscard]] const Language* find(std::string_view tag) const;
  [[nodiscard]] Value tags() const;
  /// The tag that best suits a list of wishes; empty if there are no languages.
  [[nodiscard]] std::string bestOf(std::span<const Value> wanted) const;
  /// The markup for a key, or none. `values["count"]` chooses among plural forms.
  [[nodiscard]] const Value* lookUp(std::string_view tag, std::string_view key, const Value& values) const;

  /// Rises whenever a language is added.
  uint32_t revision = 0;

 private:
  std::vector<Language> languages_;
};

}  // namespace orrery::ui
