// `orrery2d/editor`, for a game's editor.js and for plug-ins. Whatever is exported here stays in every later release.

import type { Entity } from '../index.js';
import { select as selectIds } from './model/state.js';

/** The editor's own React. A second copy would not work inside it. */
export { default as React, createElement as h } from 'react';
export { edit } from './model/editing/editing.js';
export { defineInspector, definePanel, type InspectorProps } from './model/extensions.js';
export { useEntity, useEntitySelector, useGame, useSelection } from './model/hooks.js';

/** Makes these the selection. */
export function select(entities: readonly Entity[]): void {
  selectIds(entities.map(({ id }) => id));
}
