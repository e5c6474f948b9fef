#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/ids.h"

namespace orrery {

/// Numbers the paths of assets, so that a field holds one in a word and drawing passes it as an id.
class AssetPaths {
 public:
  AssetPaths() { intern(""); }

  /// The path must be resolved already.
  AssetId intern(std::string_view path) {
    auto found = ids_.find(path);
    if (found == ids_.end()) {
      found = ids_.emplace(path, paths_.size()).first;
      paths_.push_back(&found->first);
    }
    return static_cast<AssetId>(found->second);
  }

  [[nodiscard]] const std::string& path(AssetId id) const { return *paths_[static_cast<size_t>(id)]; }

  /// Notes that a field was given this path, so that the host can load it, and say who asked if it cannot.
  void mention(std::string_view path, const Place& place) {
    if (!path.empty()) mentions_.try_emplace(intern(path), place);
  }
  std::map<AssetId, Place> takeMentions() { return std::exchange(mentions_, {}); }

  /// Those that a field has named in order to draw them.
  std::set<AssetId> pictures;

 private:
  std::map<AssetId, Place> mentions_;
  std::map<std::string, size_t, std::less<>> ids_;
  std::vector<const std::string*> paths_;
};

}  // namespace orrery
