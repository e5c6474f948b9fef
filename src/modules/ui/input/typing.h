#pragma once

// Editing the text field that has the focus. Each function does nothing if there is none.

#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// Replaces what is selected, as far as there is room.
void typeText(Presentation& shown, std::string_view text);
/// Takes the whole state of the page's hidden input.
void replaceText(Presentation& shown, std::string_view text, size_t anchor, size_t caret);

/// By a character, or with a step of more than one to that end.
void moveCaret(Presentation& shown, int step, bool selects);
/// Deletes what is selected, or else the character before (-1) or after (1) the caret.
void deleteText(Presentation& shown, int step);

/// For a pad: turns the character before the caret to the next or the previous one, as on an arcade's score
/// table.
void turnLetter(Presentation& shown, int step);

/// As {id, value, anchor, caret, secret, label, rect}, or null.
Value describeTyping(Presentation& shown);

}  // namespace orrery::ui
