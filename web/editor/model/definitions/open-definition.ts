// The definition that is open by itself, if there is one.

import type { Target } from '../../../tooling/document/overrides.js';
import type { Data } from '../../../tooling/document/records.js';
import type { SceneDocument } from '../../../tooling/document/scene-document.js';
import type { Change } from '../../project/project.js';
import { opened, readIfThere } from '../state.js';
import { Store } from '../store.js';

export interface OpenDefinition {
  /** As the edited game knows it. */
  readonly target: Target;
  /** Of its file, in the project. */
  readonly path: string;
  /** A scene of one instance, whose overrides are the edits since the game was loaded. */
  readonly document: SceneDocument;
  /** What its file says, or is about to. */
  latest: Data;
  /** The text that the last edit wrote. */
  written?: string;
}

/** The scene file or map that was open before it. */
export const wayBack = new Store<string | undefined>(undefined);

let current: OpenDefinition | undefined;

export const setOpenDefinition = (next: OpenDefinition): void => void (current = next);

export const openDefinition = (): OpenDefinition | undefined =>
  current?.document === opened.get()?.document ? current : undefined;

/** Whether the open definition shows these changes already. The game then need not reload until it is closed. */
export async function showsAlready(changes: readonly Change[]): Promise<boolean> {
  const { path, written } = openDefinition() ?? {};
  if (written === undefined || path === undefined || changes.some((change) => change.path !== path))
    return false;
  return changes.length > 0 && (await readIfThere(path))?.text === written;
}
