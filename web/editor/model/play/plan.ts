// Works out how to start the game in the open level, with all that the game's own code puts around it.

import { createGame, type Game, type GameOptions, type Plugin, type Scene } from '../../../index.js';
import { keepOffline } from '../../../tooling/rooms.js';
import { runtimeIn } from '../../../tooling/runtime-access.js';
import { watchLevels, type Level } from '../level-watch.js';
import { toAssetPath } from '../paths.js';
import type { EditStage } from '../stage.js';
import { startTextFor } from '../start/start-scene.js';
import { opened, project, settings } from '../state.js';

interface Supply {
  readonly path: string;
  readonly text: string;
}

/**
 * What Play does before and after the game's own `setup`. It is plain data, so that an exported test can do
 * the same.
 */
export interface Plan {
  /** The scene as it is in the editor. */
  supply?: Supply;
  /** The game's start file, naming the open scene. */
  readonly start?: Supply;
  /** A file that the game does not load by itself, to load and show. */
  readonly load?: string;
  /** The screen or the scene to start with. */
  readonly show?: string;
  /** The state to start in: one of the game's own, or with `load` or `show` a new one that shows that. */
  readonly state?: string;
}

/** A state may load its level, and then go to another that shows it. */
const trialTicks = 3;

/** The game's own copy of the open scene. */
export function twinIn(edited: EditStage): Scene | undefined {
  const { path, scene } = opened.get() ?? {};
  return [...edited.scenes].find(([each, file]) =>
    path === undefined ? each.id === scene : file === path,
  )?.[0];
}

/** The game's plug-ins and `setup`, with the plan carried out. `prepare` runs ahead of them all. */
export function following(
  plan: Plan,
  { plugins = [], setup }: GameOptions,
  prepare: (game: Game) => void,
): GameOptions {
  // A plug-in may load the scene, so its edited text is supplied first.
  const editedScene: Plugin = {
    name: 'edited scene',
    install(game) {
      prepare(game);
      for (const { path, text } of [plan.supply ?? [], plan.start ?? []].flat())
        game.assets.supply(path, text);
    },
  };
  return {
    // What is not a list is left for the engine to refuse.
    plugins: plugins instanceof Array ? [editedScene, ...plugins] : plugins,
    async setup(game) {
      await setup?.(game);
      const first = plan.load === undefined ? plan.show : await game.loadScene(plan.load);
      if (first !== undefined && plan.state !== undefined) game.states.define(plan.state, { screen: first });
      else if (first !== undefined) game.show(first);
      if (plan.state !== undefined) game.states.go(plan.state);
    },
  };
}

/** Runs a plan for a moment with no canvas. Gives the level of that file, if it has come into view. */
async function tryPlan(plan: Plan, options: GameOptions, file: string): Promise<Level | undefined> {
  const levels: Level[] = [];
  const prepare = (game: Game): void => {
    keepOffline(game);
    watchLevels(game, levels);
  };
  let game: Game | undefined;
  try {
    game = await createGame({
      ...options,
      ...following(plan, options, prepare),
      assets: options.assets ?? project().base,
      canvas: null,
      record: false,
      onError: () => undefined,
    });
    for (let tick = 0; tick <= trialTicks; tick++) {
      if (tick > 0) game.step();
      await runtimeIn(game).journal.gate.quiet();
      const { sections = [] } = game.screens.get(game.currentScreen) ?? {};
      const level = levels.find(
        (each) => each.file === file && sections.some(({ scene }) => scene === each.scene),
      );
      if (level) return level;
    }
  } catch {
    // A state that needs parameters, or code that needs another start scene, is no way into this level.
  } finally {
    game?.destroy();
  }
  return undefined;
}

function startIn(edited: EditStage, path: string): Supply | undefined {
  const file = edited.start?.file;
  return file === undefined ? undefined : { path: toAssetPath(edited, file), text: startTextFor(file, path) };
}

/**
 * Finds how the game itself comes to a level that `setup` does not load. Only running its code can tell: as it starts,
 * with the level as its start scene, or from one of its states.
 */
export async function findWayInto(
  edited: EditStage,
  options: GameOptions,
  path: string,
  supply?: Supply,
): Promise<{ plan: Plan; level: Level } | undefined> {
  const start = startIn(edited, path);
  const plans: Plan[] = [
    ...(edited.firstState === undefined ? [] : [{ supply }]),
    ...(start ? [{ supply, start }] : []),
    ...edited.enteredStates.map((state) => ({ supply, state })),
  ];
  for (const plan of plans) {
    const level = await tryPlan(plan, options, toAssetPath(edited, path));
    if (level) return { plan, level };
  }
  return undefined;
}

export async function makePlan(edited: EditStage, options: GameOptions): Promise<Plan> {
  const { path, document } = opened.get() ?? {};
  const supply = document && { path: document.path, text: document.playableText() };
  const twin = twinIn(edited);
  if (settings.get().playsFromStart) return { supply };
  // The first state of a game that has them would show its own screen.
  const ownState = edited.firstState === undefined ? undefined : 'editor scene';
  if (!twin) {
    if (path === undefined) return { supply };
    const found = await findWayInto(edited, options, path, supply);
    return found?.plan ?? { supply, load: toAssetPath(edited, path), state: ownState };
  }
  // An exported test then goes on starting here, whatever becomes the start scene.
  const start = path !== undefined && path === edited.start?.scene ? startIn(edited, path) : undefined;
  const screens = [...edited.game.screens.values()].filter(
    ({ name, sections }) => name !== 'default' && sections.some(({ scene }) => scene === twin),
  );
  const states = [...screens, twin].flatMap(({ name }) => edited.states.get(name) ?? []);
  if (states.length > 0) return { supply, start, state: states.find((name) => name !== edited.firstState) };
  return twin === edited.firstScene
    ? { supply, start }
    : { supply, start, show: (screens[0] ?? twin).name, state: ownState };
}
