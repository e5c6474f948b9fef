#pragma once

// A component's `beforeLoad` hook may rewrite raw values, but wasm never calls JavaScript. So whatever needs
// an answer that it lacks notes the question in `Schema::wantedRewrites` and fails, having changed nothing.
// The host then runs the hooks, fills `Schema::rewrites`, and makes the same call again.

#include "core/schema/schema.h"

namespace orrery {

/// Whether it has a `beforeLoad` hook.
bool rewritesValues(const ComponentType& type);

/// `values` as the type's hook leaves them. Valid while `values` is, and until the next call.
Result<const Value*> rewritten(const ComponentType& type, const Value& values, std::string_view file,
                               Schema& schema);

/// What bare and qualified properties give to one component, by field, as its hook leaves it.
Result<Value> valuesFromProperties(const ComponentType& type, const Value& properties, std::string_view file,
                                   Schema& schema);

/// Lets a loop go on past a failure while questions are open, so that one round gathers those of a whole
/// file. A real fault shows again in the next round. End the loop with `checkNotWaiting`.
Status unlessWaiting(Status status, const Schema& schema);
Status checkNotWaiting(const Schema& schema);

}  // namespace orrery
