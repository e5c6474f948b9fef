#include "core/engine/session.h"

namespace orrery {

Session session;

bool Session::succeeded(Status status) {
  if (status) return true;
  failure = std::move(status);
  raise(CallFlag::failed);
  return false;
}

Value fromJavaScript(const std::string& json) {
  if (json.empty()) return {};
  // The encoder refuses whatever would not parse.
  return std::move(*parseJson(json, {}, JsonDialect::generated));
}

Value placeToValue(const Place& place) {
  Value value = Value::object();
  if (!place.file.empty()) value.append("file", place.file);
  if (place.position.line != 0) value.append("line", place.position.line);
  if (place.position.column != 0) value.append("column", place.position.column);
  return value;
}

Value needToValue(std::string_view path, const Place& askedAt, const char* type) {
  Value need = Value::object({{"path", path}, {"askedAt", placeToValue(askedAt)}});
  if (type != nullptr) need.append("type", type);
  return need;
}

AssetWatch::AssetWatch() { session.engine->assets.paths.takeMentions(); }

AssetWatch::~AssetWatch() {
  Assets& assets = session.engine->assets;
  for (const auto& [id, place] : assets.paths.takeMentions()) {
    if ((session.flags & static_cast<uint8_t>(CallFlag::failed)) != 0) continue;
    // A loaded asset may have been loaded only for an atlas or a map. Tell the host once, so that it keeps
    // the asset.
    if (assets.find(id) != nullptr && !assets.announced.insert(id).second) continue;
    session.wantedAssets.push(needToValue(assets.paths.path(id), place));
    session.raise(CallFlag::assets);
  }
}

}  // namespace orrery
