#pragma once

#include <map>
#include <memory>

#include "core/engine/module.h"
#include "core/schema/options.h"
#include "modules/ui/box.h"
#include "modules/ui/text/font.h"

namespace orrery::ui {

/// A bit for each state that a style can have a look for. A later one wins.
struct State {
  static constexpr uint8_t on = 1, hover = 2, focus = 4, pressed = 8, target = 16, conflict = 32,
                           disabled = 64;
};

/// Some styles in some states, merged.
struct Look {
  /// All its keys.
  Value values{};
  Color background = transparent;
  Color border = transparent;
  Color ring = transparent;
  Color tint = white;
  double borderWidth = 0, ringWidth = 0, radius = 0, gap = 0, opacity = 1;
  AssetId image = AssetId::none;
  /// Their right is the end of a line, which is the left in a language that runs from the right.
  Sides padding{};
  Vec2 minSize{};

  /// Text inherits from the box around it.
  [[nodiscard]] Font fontOver(Font inherited, AssetPaths& paths) const;
  [[nodiscard]] Ink inkOver(Ink inherited) const;
};

class Theme {
 public:
  Theme(Value data, AssetPaths& paths);

  /// `styles` are names separated by blanks. The look lasts as long as the theme.
  const Look& look(std::string_view styles, uint8_t states = 0);
  /// Of text in a box that has no style.
  [[nodiscard]] const Font& font() const { return font_; }
  [[nodiscard]] const Ink& ink() const { return ink_; }
  [[nodiscard]] const Value& data() const { return data_; }

 private:
  Value data_;
  AssetPaths& paths_;
  Font font_;
  Ink ink_;
  std::map<std::string, Look, std::less<>> looks_;
};

/// For TypeScript.
void declareThemeTypes(Module& module);

/// A game's themes by name. "dark" and "light" are built in, with sizes that suit the game's.
class Themes {
 public:
  explicit Themes(Engine& engine) : engine_(engine) {}

  /// Adds or replaces one. Its files count as mentioned.
  Status define(const std::string& name, const Value& data, const std::string& file);
  Result<Theme*> find(std::string_view name);
  Status choose(const std::string& name);

  /// The name of the theme of boxes that name none.
  std::string chosen = "dark";
  /// Rises with each change, after which no Theme or Look from before may be used.
  uint32_t revision = 0;

 private:
  Engine& engine_;
  std::map<std::string, std::unique_ptr<Theme>, std::less<>> themes_;
};

/// Of the built-in themes. Screens from 360 to 720 pixels on their shorter side get a font of 16, and none
/// gets less than 8.
double scaleFor(Vec2 screen);

/// In canonical form, for a screen of that size; null for any other name.
Value builtInTheme(std::string_view name, Vec2 screen);

}  // namespace orrery::ui
