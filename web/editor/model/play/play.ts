// Play runs a second game, made from the edited text. The edited one is never touched, so Stop has nothing to restore.

import { applyChange, trackSources } from '../../../dev/orrery-dev.js';
import { createGame, type EngineError, type GameOptions, type Scene } from '../../../index.js';
import { keepOffline } from '../../../tooling/rooms.js';
import type { Change } from '../../project/project.js';
import { importGame } from '../game-code.js';
import { endGesture } from '../editing/editing.js';
import { holdFocus } from '../focus.js';
import { watchLevels, type Level } from '../level-watch.js';
import { clearStatus, log, logError } from '../log.js';
import { toAssetPath } from '../paths.js';
import { following, makePlan, twinIn, type Plan } from './plan.js';
import { RunFailures } from './run-failures.js';
import { stretchAt, tickAt } from './run-steps.js';
import { stageOf, type EditStage, type Stage } from '../stage.js';
import { editStage, finishTyping, opened, project, selected, selection, stage } from '../state.js';
import { Store } from '../store.js';

export interface Run {
  readonly stage: Stage;
  readonly plan: Plan;
  readonly failures: RunFailures;
  /** The same node in the playing game, given its id in the edited one; and the reverse. */
  readonly toPlaying: (id: number) => number | undefined;
  readonly toEdited: (id: number) => number | undefined;
}

type Correspondence = Pick<Run, 'toPlaying' | 'toEdited'>;

export type PlayState = 'stopped' | 'starting' | 'playing' | 'paused';

export const run = new Store<Run | undefined>(undefined);
export const playState = new Store<PlayState>('stopped');
/** Rises when a hot reload has replaced the playing game's components and definitions. */
export const reloads = new Store(0);
/** Holds the playing game's canvas, and outlasts the panel that shows it. */
export const gameElement = Object.assign(document.createElement('div'), { className: 'game-host' });
/** Earlier runs are kept so that an error in the console can still select its entity after Stop. */
export const pastRuns = new WeakMap<Stage, Run>();

const playsOffline =
  'The game called join, but the editor plays offline. To try it online, open players/ of orrery2d dev.';

let editedSelection: readonly number[] = [];
let lastStart = 0;
let wantedStep: number | undefined;
let seeking: Promise<void> | undefined;

/** A map that each game has loaded for itself has other ids in each, but its objects have the same in the map. */
function byMapObjects(edited: EditStage, played: Stage, scene: Scene | undefined): Correspondence {
  const objectsIn = ({ tree }: Stage, root: number | undefined): Map<unknown, number> =>
    new Map(
      tree
        .descend(root === undefined ? [] : [root])
        .flatMap((id) =>
          [tree.entity(id)?.get('MapObject')?.id ?? []].flat().map((key) => [key, id] as const),
        ),
    );
  const [own, theirs] = [objectsIn(edited, opened.get()?.scene), objectsIn(played, scene?.id)];
  const along = (from: typeof own, to: typeof own): ((id: number) => number | undefined) => {
    const ids = new Map([...from].map(([key, id]) => [id, to.get(key)]));
    return (id) => ids.get(id);
  };
  return { toPlaying: along(own, theirs), toEdited: along(theirs, own) };
}

function correspondence(edited: EditStage, played: Stage, scene: Scene | undefined): Correspondence {
  const { tree } = played;
  const { document, path } = opened.get() ?? {};
  if (!document && path !== undefined && !twinIn(edited))
    return byMapObjects(edited, played, scene?.alive ? scene : undefined);
  const changed = new Map(
    scene?.alive ? (JSON.parse(tree.runtime.core.changedFileIds(scene.id)) as [number, number][]) : [],
  );
  const keys = new Map([...changed].map(([key, id]) => [id, key]));
  if (!document) {
    // The same `setup` has made both games, so it has given out the same ids.
    const same = (id: number): number | undefined => (edited.tree.has(id) ? id : undefined);
    return { toPlaying: same, toEdited: same };
  }
  return {
    toPlaying(id) {
      const key = id === document.sceneSync.scene ? undefined : document.sceneSync.keyOf(id);
      return key === undefined || !scene ? undefined : (changed.get(key) ?? key);
    },
    toEdited: (id) =>
      opened.get()?.document !== document || (changed.has(id) && !keys.has(id))
        ? undefined
        : document.sceneSync.idOf(keys.get(id) ?? id),
  };
}

async function makeRun(edited: EditStage): Promise<Run> {
  // If the code is broken now, a banner says so, and the last that worked is played.
  const options = await importGame().catch(() => edited.options);
  const plan = await makePlan(edited, options);
  const [path, name] = [opened.get()?.path, twinIn(edited)?.name ?? ''];
  let shown: Stage | undefined = undefined;
  let failures: RunFailures | undefined = undefined;
  const levels: Level[] = [];
  let stopWatching: (() => void) | undefined;
  const setupFor = (given: GameOptions): GameOptions =>
    following(plan, given, (game) => {
      // Online, it could not be paused, stepped, rewound or edited.
      keepOffline(game, () => log('info', playsOffline));
      stopWatching ??= watchLevels(game, levels);
    });
  const onError = (error: EngineError): void => {
    logError(error, shown);
    failures?.note(error);
    options.onError?.(error);
  };
  const assets = options.assets ?? project().base;
  const game = await createGame({
    ...options,
    assets,
    canvas: gameElement,
    // The Game panel sizes its element as the game's own mode would.
    scale: options.scale === 'fill' ? 'fill' : 'fit',
    record: true,
    ...setupFor(options),
    onError,
  });
  game.stop();
  stopWatching?.();
  const file = path === undefined ? undefined : toAssetPath(edited, path);
  const scene = levels.find((level) => level.file === file)?.scene ?? game.scenes.get(name);
  trackSources(game, { folder: project().base, options, setupFor });
  shown = await stageOf(game, options);
  failures = new RunFailures(shown.tree.runtime);
  return { stage: shown, plan, failures, ...correspondence(edited, shown, scene) };
}

export async function start(state: 'playing' | 'paused' = 'playing'): Promise<void> {
  const edited = editStage.get();
  if (!edited || playState.get() !== 'stopped') return;
  finishTyping();
  endGesture();
  const attempt = ++lastStart;
  clearStatus();
  playState.set('starting');
  let made;
  try {
    made = await makeRun(edited);
  } catch (error) {
    if (attempt === lastStart) playState.set('stopped');
    throw error;
  }
  if (attempt !== lastStart) {
    made.stage.close();
    return;
  }
  const { toPlaying } = made;
  endGesture();
  editedSelection = selected();
  pastRuns.set(made.stage, made);
  run.set(made);
  stage.set(made.stage);
  selection.set(editedSelection.flatMap((id) => toPlaying(id) ?? []));
  playState.set(state);
  made.stage.game.render();
  if (state === 'playing') made.stage.game.start();
}

export function stop(): void {
  lastStart++;
  const ended = run.get();
  if (ended) {
    finishTyping();
    endGesture();
    const kept = selection.get().flatMap((id) => ended.toEdited(id) ?? []);
    run.set(undefined);
    stage.set(editStage.get());
    selection.set(kept.length > 0 ? kept : editedSelection);
    ended.stage.close();
  }
  playState.set('stopped');
}

/** Brings changed files into the playing game. One that it cannot take, such as another size, starts it again. */
export async function reloadRun(changes: readonly Change[]): Promise<void> {
  const current = run.get();
  if (!current) return;
  const { plan } = current;
  const { path, document } = opened.get() ?? {};
  const text = changes.some((change) => change.path === path) ? document?.playableText() : undefined;
  // Saving the scene that is being played changes nothing in it.
  const news = changes.filter((change) => change.path !== path || !document || text !== plan.supply?.text);
  if (plan.supply && text !== undefined) plan.supply = { ...plan.supply, text };
  const outcome = await applyChange(current.stage.game, news).catch((error: unknown) => {
    if (run.get() === current) throw error;
  });
  if (outcome === 'applied') {
    const restoreFocus = holdFocus();
    finishTyping();
    reloads.set(reloads.get() + 1);
    restoreFocus();
  }
  if (outcome !== 'restart' || run.get() !== current) return;
  stop();
  await start();
}

export function pause(): void {
  if (playState.get() !== 'playing') return;
  run.get()?.stage.game.stop();
  playState.set('paused');
}

/** Resolves once the game stands still, with no seek under way. */
export async function halt(): Promise<void> {
  pause();
  await seeking;
}

export async function resume(): Promise<void> {
  await seeking;
  if (playState.get() !== 'paused') return;
  run.get()?.stage.game.start();
  playState.set('playing');
}

export async function stepOnce(): Promise<void> {
  if (playState.get() === 'stopped') return start('paused');
  await halt();
  run.get()?.stage.game.step();
  run.get()?.stage.game.render();
}

/**
 * Moves the playing game to a step. A drag asks for steps faster than they can be reached, so only the latest
 * counts.
 */
export function seek(step: number): Promise<void> {
  const { game, tree } = run.get()?.stage ?? {};
  const catchUp = async (): Promise<void> => {
    while (wantedStep !== undefined && game && run.get()?.stage.game === game) {
      const log = tree?.runtime.journal.log;
      if (!log) return;
      const next = Math.min(log.end.step, Math.max(0, wantedStep));
      wantedStep = undefined;
      log.preferred = stretchAt(log, next);
      await game.seek(tickAt(log, next)).finally(() => (log.preferred = undefined));
      if (run.get()?.stage.game === game) game.render();
    }
  };
  pause();
  wantedStep = step;
  return (seeking ??= catchUp().finally(() => (seeking = undefined)));
}
