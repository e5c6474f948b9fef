// The build writes the whole of this file's declarations from the engine's tables: see scripts/generate.ts.

import type { Component } from './components/component.js';

/** Each built-in component by its name. */
export interface BuiltInComponents {
  Transform: Component;
}

/** For each built-in component, what data may give to its fields. */
export interface BuiltInValues {
  Transform: Record<string, unknown>;
}

/** For each built-in component, what a tween may move. */
export interface BuiltInTweens {
  Transform: Record<string, unknown>;
}

/** The type of asset that each extension stands for. */
export interface BuiltInExtensions {
  png: 'image';
}
