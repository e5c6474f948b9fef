// Changes the texts of several files, all or none.

import { recordProjectStep } from '../editing/history.js';
import { project, readIfThere } from '../state.js';
import { inTurn } from './open-file.js';

/** Null stands for no such file. */
export interface TextChange {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
}

export const reversed = (changes: readonly TextChange[]): TextChange[] =>
  changes.map(({ path, before, after }) => ({ path, before: after, after: before })).reverse();

async function write({ path, before, after }: TextChange): Promise<void> {
  const file = await readIfThere(path);
  if ((file?.text ?? null) !== before)
    throw new Error(`${path} has been changed by something else, so nothing was written.`);
  if (after === null) await project().remove(path);
  else await project().saveFile(path, after, { ifVersion: file?.version ?? null });
}

/** Call it in turn. On a failure, the files that were written are put back. */
export async function writeAll(changes: readonly TextChange[]): Promise<void> {
  const written: TextChange[] = [];
  try {
    for (const change of changes) {
      await write(change);
      written.push(change);
    }
  } catch (error) {
    for (const change of reversed(written)) await write(change);
    throw error;
  }
}

/** Writes what `plan` gives, as one step to undo. It runs in turn, so it reads the files as they are. */
export function changeFiles(label: string, plan: () => Promise<readonly TextChange[]>): Promise<void> {
  return inTurn(async () => {
    const changes = (await plan()).filter(({ before, after }) => before !== after);
    if (changes.length === 0) return;
    await writeAll(changes);
    recordProjectStep({ label, undo: () => writeAll(reversed(changes)), redo: () => writeAll(changes) });
  });
}
