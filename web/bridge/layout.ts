// The offsets, enums and names that JavaScript shares with the core. The build writes them from the core's own:
// see src/modules/editing/reflection.cpp, and `Module::constants`.

import type { hookNames, nodeKinds } from './generated/constants.js';

export * from './generated/constants.js';

export type NodeKind = (typeof nodeKinds)[number];
export type HookName = (typeof hookNames)[number];

/** Stands for a section's id while what lies over the sections is drawn. */
export const overlaySection = -1;
