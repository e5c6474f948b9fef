#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/content/overrides.h"

namespace orrery {

inline constexpr std::string_view definitionKeys = "components properties parent family static";

/// The game's templates for entities. A definition may name one that comes later, even in another file, so a
/// missing parent or family is only an error once it is needed, or at `checkComplete`.
class Definitions {
 public:
  /// The longest chain of parents and families, counting the definition itself.
  static constexpr size_t maxDepth = 1000;

  explicit Definitions(World& world) : world_(world) {}

  /// Adds an object of definitions by name, all or none. A trial only checks them.
  Status add(const Value& root, std::string_view file, bool isTrial = false);
  /// Fails on the first definition that cannot be resolved.
  Status checkComplete();
  /// Call when a component is defined, since it may shadow a built-in that definitions use.
  void forgetResolved();

  [[nodiscard]] bool has(std::string_view name) const { return entries_.contains(name); }
  /// Those marked `static`, by name.
  [[nodiscard]] std::vector<std::string_view> statics() const;
  [[nodiscard]] std::vector<std::string_view> names() const;
  /// For tools: each one's file and what was written there, as {name: {file, source}}.
  [[nodiscard]] Value sources() const;

  /// What an instance with no overrides is made of; its first component is the Transform. Valid until the
  /// next change.
  Result<const Blueprint*> resolve(std::string_view name, const Place& usedAt = {});
  /// An instance of a definition (or of none, if `name` is empty) with overrides, lowest first.
  Result<Blueprint> instantiate(std::string_view name, std::span<const Overrides> overrides,
                                const Place& usedAt = {});

 private:
  struct Entry {
    std::string file;
    /// Quoted, for messages.
    std::string owner;
    Value source;
    std::optional<Blueprint> resolved;
    /// Neither it nor any parent lists components.
    bool isGroup = false;
    /// Its own and its families' and parents' sources, lowest first; kept for groups only.
    std::vector<const Entry*> ladder;
    /// Of its longest chain, once it is resolved.
    size_t depth = 1;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  static Status checkSource(const Entry& entry);
  /// Resolves what it inherits from, and then the definition.
  Status resolveEntry(Entries::value_type& named);
  /// Each of its bases that is defined must be resolved.
  Status build(Entries::value_type& named);
  Result<const Entry*> inherit(Entry& user, const Value& name, std::string_view role) const;
  Status applyBases(Entry& entry, Blueprint& blueprint, Origin& origin);
  [[nodiscard]] Blueprint blank() const;

  World& world_;
  Entries entries_;
  /// While adding, a missing base is forgiven, so no time is spent on finding the nearest name.
  bool adding_ = false;
};

}  // namespace orrery
