#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/content/overrides.h"

namespace orrery {

/// Checks the form of a definition's `children` at every depth, and adds the definitions that they name.
Status checkChildren(const Value& source, std::string_view file, std::string_view owner,
                     std::vector<const Value*>& named);

/// Puts what one definition says on top of what it inherits, for the entity itself and for its children.
class Assembler {
 public:
  /// Gives the blueprint of the definition that a child names, or a blank one for null.
  using Lookup = std::function<Result<Blueprint>(const Value& name)>;

  Assembler(World& world, std::string_view file, std::string_view owner, Lookup lookup)
      : schema_(world.schema), file_(file), owner_(owner), lookup_(std::move(lookup)) {}

  /// Takes out the components that the source removes, and adds those that it lists.
  Status addComponents(Blueprint& blueprint, const Value& source);
  /// Applies all else, children included, and checks the whole. Call `addComponents` first.
  Status finish(Blueprint& blueprint, Origin& origin, const Value& source, bool isGroup);
  /// The value with a stand-in id for each {"$part": path}.
  Result<Value> linked(Value value, Blueprint& blueprint, std::string_view file);

 private:
  /// A reference that must lead to a part once all are there.
  struct Link {
    /// The keys that lead to the entity which holds it.
    std::vector<std::string_view> holder;
    std::string path;
    Place place;
  };

  [[nodiscard]] Place at(const Value& value) const { return {std::string(file_), value.position}; }
  /// For messages: `"Turret"`, or `"Turret/Barrel"` while that child is being made.
  [[nodiscard]] std::string subject() const;
  [[nodiscard]] Result<std::span<const Value>> namesIn(const Value& source, std::string_view key) const;
  [[nodiscard]] Result<ComponentTypes> typesIn(const Value& source, std::string_view key) const;
  Status link(Value& value, Blueprint& blueprint, std::string_view file);
  Status applyOwn(Blueprint& blueprint, Origin& origin, const Value& source, bool isGroup);
  Status applyChildren(Blueprint& blueprint, const Value& source);
  Result<Part> makeChild(const Part* inherited, const Value& source);
  [[nodiscard]] Status checkLink(const Blueprint& root, const Link& link) const;

  Schema& schema_;
  std::string_view file_;
  std::string_view owner_;
  Lookup lookup_;
  /// The keys that lead to the child which is being made.
  std::vector<std::string_view> keys_;
  std::vector<Link> links_;
};

}  // namespace orrery
