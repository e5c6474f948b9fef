#pragma once

// A component's `beforeLoad` hook may rewrite raw values, but wasm never calls JavaScript. So a call that
// needs the hook's result adds a request to `Schema::wantedRewrites` and fails, having changed nothing. The
// host then runs the hooks, fills `Schema::rewrites`, and makes the same call again.

#include "core/schema/schema.h"

namespace orrery {

/// Whether it has a `beforeLoad` hook.
bool rewritesValues(const ComponentType& type);

/// `values` after the type's `beforeLoad` hook. Valid while `values` is, and until the next call.
Result<const Value*> rewritten(const ComponentType& type, const Value& values, std::string_view file,
                               Schema& schema);

/// The fields that bare and qualified properties set on one component, after its `beforeLoad` hook.
Result<Value> valuesFromProperties(const ComponentType& type, const Value& properties, std::string_view file,
                                   Schema& schema);

/// Ignores a failure while requests for hooks are open, so that one pass gathers the requests of a whole
/// file. A real fault shows again in the next pass. End the loop with `checkNotWaiting`.
Status unlessWaiting(Status status, const Schema& schema);
Status checkNotWaiting(const Schema& schema);

}  // namespace orrery
