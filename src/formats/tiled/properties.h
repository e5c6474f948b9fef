#pragma once

#include "formats/tiled/element.h"
#include "formats/tiled/tiled_map.h"

namespace orrery::tiled {

/// An element's custom properties, or null if it has none. Colours come in CSS notation, objects as
/// references to their ids in the file, classes as objects and lists as arrays.
std::shared_ptr<const Properties> readProperties(const Element& owner);

/// The same, for JSON from before Tiled 1.2, which keeps values and types in two objects.
std::shared_ptr<const Properties> readProperties(const Element& owner, const Value& values,
                                                 const Value& types);

/// As a game reads them: an object, or null.
const Value& valuesOf(const std::shared_ptr<const Properties>& properties);

/// The value of a boolean property, which old files hold as text; `otherwise` if it is anything else.
bool flagOf(const Value& properties, std::string_view name, bool otherwise = false);

}  // namespace orrery::tiled
