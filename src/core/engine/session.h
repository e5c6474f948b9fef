#pragma once

// The state that calls from JavaScript share: the one game of this wasm instance, and the last call's failure
// and wanted assets.

#include <string>

#include "core/content/json.h"
#include "core/engine/engine.h"

namespace orrery {

/// JavaScript looks at these bits after every call.
enum class CallFlag : uint8_t { failed = 1, assets = 2 };

struct Session {
  Engine* engine = nullptr;
  uint8_t flags = 0;
  /// The last call's failure. C++ exceptions are off, so web/bridge throws it after the call returns.
  Status failure;
  /// Files that the last call named and that are not loaded.
  Value wantedAssets;
  /// See `BulkWork`.
  bool isAtBulkWork = false;

  void raise(CallFlag flag) { flags |= static_cast<uint8_t>(flag); }
  void clear(CallFlag flag) { flags &= ~static_cast<uint8_t>(flag); }
  /// Returns whether the status is a success. A failure is stored for JavaScript to throw.
  bool succeeded(Status status);
};

extern Session session;

/// Reads what web/runtime encoded; empty text is null.
Value fromJavaScript(const std::string& json);

/// As {file, line, column}.
Value placeToValue(const Place& place);

/// A file that the host is to load, as {path, askedAt}, with a type where its extension may not tell.
Value needToValue(std::string_view path, const Place& askedAt, const char* type = nullptr);

/// A function whose arguments may name assets takes an AssetWatch as a parameter. After the call, the host is
/// told of the assets that are not loaded, and loads them in the background.
class AssetWatch {
 public:
  AssetWatch();
  AssetWatch(const AssetWatch&) = delete;
  AssetWatch& operator=(const AssetWatch&) = delete;
  ~AssetWatch();
};

/// While one exists, memory grows in large steps. Use it for work on a whole game or scene: V8 collects all
/// garbage at nearly every growth, so with small steps the cost of each entity would rise with their number.
class BulkWork {
 public:
  BulkWork() { session.isAtBulkWork = true; }
  BulkWork(const BulkWork&) = delete;
  BulkWork& operator=(const BulkWork&) = delete;
  ~BulkWork() { session.isAtBulkWork = false; }
};

}  // namespace orrery
