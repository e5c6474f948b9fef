import { invalid, type EngineError } from '../../bridge/errors.js';
import { MemoryCopies, putBack, type MemoryCopy } from '../history/memory-copies.js';
import { rewind } from '../history/snapshot.js';
import { resumeLoad } from '../loading.js';
import type { Need } from '../resources.js';
import type { Runtime } from '../runtime.js';
import { withSavedFiles } from './packed-files.js';
import { readSave, refuse, type Save } from './save-format.js';
import { updateSave, type UpdateOptions } from './save-updates.js';

/** The core holds the nodes of one piece as Values at a time, which are many times their text's size. */
const nodesPerPiece = 512;

function restoreInCore({ core }: Runtime, { nodes, ...rest }: Save): Need[] {
  const hostsOwn = { made: undefined, code: undefined, inert: undefined, files: undefined };
  core.beginRestore(JSON.stringify({ ...rest, ...hostsOwn }));
  for (let first = 0; first < nodes.length; first += nodesPerPiece)
    core.restoreNodes(JSON.stringify(nodes.slice(first, first + nodesPerPiece)));
  return JSON.parse(core.finishRestore()) as Need[];
}

/** Gives a function that restores in the core, goes back unless it `keeps`, and gives the assets that the save names. */
function attemptsAt(runtime: Runtime, save: Save): (keeps: boolean) => Need[] {
  const { bridge } = runtime;
  const copies = new MemoryCopies(bridge);
  let before: MemoryCopy | undefined;
  return (keeps) => {
    before = copies.take(before);
    let needs: Need[] | undefined;
    try {
      return (needs = restoreInCore(runtime, save));
    } catch (cause) {
      bridge.check();
      return refuse((cause as EngineError).message, cause);
    } finally {
      if (!bridge.hasEnded() && !(needs && keeps)) putBack(bridge, before);
    }
  };
}

/** All or nothing. `commit` gets the step that changes the game, once the assets are there. */
export async function restoreSave(
  runtime: Runtime,
  save: Save,
  commit: (change: () => void) => void,
  options: UpdateOptions = {},
): Promise<void> {
  const { faults, identities, journal, pendingLoads, resources } = runtime;
  // If a hook called, its tick must end first.
  await Promise.resolve();
  journal.noteGoing();
  const { past, additions, reports } = updateSave(runtime, save, options);
  const attempt = attemptsAt(runtime, save);
  const needs = attempt(false);
  // Without its map a level has no ground. A picture may have been dropped in an update, and is only reported.
  const isVital = ({ type, path }: Need): boolean => type === 'map' && (save.maps?.includes(path) ?? true);
  await withSavedFiles(runtime, save, async () => {
    await resources.loadAll(needs.filter(isVital));
    const others = needs.filter((need) => !isVital(need)).map((need) => resources.loadNeed(need));
    for (const result of await Promise.allSettled(others))
      if (result.status === 'rejected') reports.push(result.reason as EngineError);
    commit(() => {
      rewind(runtime, runtime.types.defined(), () => {
        attempt(true);
        identities.past = journal.pastOfRestore(past);
        identities.additions = additions;
        if (save.hash) identities.saves.set(save.hash, { past: identities.past, additions });
      });
      pendingLoads.mustEnterAgain = save.enters === true;
    });
    journal.noteRestored();
  });
  if (!faults.areKnown) for (const error of reports) faults.report(error);
  for (const load of save.loads ?? [])
    resumeLoad(runtime, load)?.catch((error: unknown) => faults.report(error as EngineError));
}

export async function restore(runtime: Runtime, text: string): Promise<void> {
  if (typeof text !== 'string') throw invalid('A save', 'the text that game.save() gave', text);
  runtime.bridge.check();
  const save = readSave(text);
  return runtime.journal.gate.load(['@restore', text, save.tick], (commit) =>
    runtime.loads.runInTurn(() => restoreSave(runtime, save, commit)),
  );
}
