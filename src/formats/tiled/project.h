#pragma once

#include <deque>
#include <map>

#include "formats/tiled/element.h"
#include "formats/tiled/tiled_map.h"

namespace orrery::tiled {

/// A class or an enum of a project.
struct CustomType {
  std::string name{};
  Element element{};
  bool isClass = false;

  /// An enum's names, and the index of each.
  std::vector<std::string> names{};
  std::map<std::string, size_t, std::less<>> indices{};
  bool isFlags = false;
  bool storesNumbers = false;

  /// The declarations of a class's members.
  std::map<std::string, Element, std::less<>> members{};
  /// Null until `readDefaults` has worked them out, as are the next two.
  std::shared_ptr<const Properties> defaults{};
  size_t weight = 0;
  /// How deep classes nest within it.
  size_t depth = 0;

  /// An enum's value as the project stores it now, which may not be how an older map did.
  [[nodiscard]] Value stored(const Value& saved) const;
};

/// The custom types of a .tiled-project, for one run of the reader.
class Project {
 public:
  /// Lends itself to `reading`. It is empty if there is no file, and until the host supplies it.
  Project(Reading& reading, const ProjectFile& file, const Place& askedAt);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  /// `use` is one of Tiled's words for what a class may be given to, such as "tile" or "property". Types for
  /// different uses may share a name.
  [[nodiscard]] CustomType* find(std::string_view use, std::string_view name) const;

  /// As in `ProjectFile`.
  std::string detour;
  std::deque<CustomType> types;
  /// The classes whose defaults are being worked out, outermost first.
  std::vector<CustomType*> open;
  /// The weights of the defaults that have been copied into other classes, and into the map.
  size_t nestedWeight = 0;
  size_t usedWeight = 0;

 private:
  void addType(const Element& element);
  void addObjectTypes(const Element& root);
  CustomType& addClass(const Element& element, TextRef membersKey);

  std::map<std::string, CustomType*, std::less<>> byUse_;
};

}  // namespace orrery::tiled
