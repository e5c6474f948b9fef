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

/// Works out the defaults of every class, so that a fault in one shows whether or not a map uses it.
void readDefaults(Project& project);

/// What the project gives to an element of that class, or null. `use` is as for `Project::find`.
std::shared_ptr<const Properties> defaultsFor(const Element& owner, std::string_view use,
                                              std::string_view className);

/// An element's own properties over its class's, as a game reads them: an object, or null.
Value valuesOver(const std::shared_ptr<const Properties>& defaults,
                 const std::shared_ptr<const Properties>& own);

/// The same, for an element that is neither an object nor a tile.
Value valuesWithDefaults(const Element& owner, std::string_view use);

/// As a game reads them: an object, or null.
const Value& valuesOf(const std::shared_ptr<const Properties>& properties);

/// The value of a boolean property, which old files hold as text; `otherwise` if it is anything else.
bool flagOf(const Value& properties, std::string_view name, bool otherwise = false);

}  // namespace orrery::tiled
