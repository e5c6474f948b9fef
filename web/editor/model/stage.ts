import { createGame, type EngineError, type Game, type GameOptions, type Scene } from '../../index.js';
import { runtimeIn } from '../../tooling/inside.js';
import { Overview, Preview, type Look } from '../../tooling/overview.js';
import { knownEntries, parseScene, printScene } from '../../tooling/scene-text.js';
import { Tree } from '../../tooling/tree.js';
import { Vocabulary } from '../../tooling/vocabulary.js';
import { withPlace } from './code.js';
import { toProjectPath } from './paths.js';
import { logEditingError } from './scene-warnings.js';
import { project } from './state.js';

/** A game, with the means to look into it. */
export interface Stage {
  /** Ids mean nothing from one game to the next, so this is the key of whatever holds on to them. */
  readonly serial: number;
  readonly game: Game;
  readonly tree: Tree;
  readonly look: Look;
  readonly overview: Overview;
  close(): void;
}

export interface EditStage extends Stage {
  readonly options: GameOptions;
  readonly preview: Preview;
  /** The scenes that the game's `setup` made, with the file of each that came from one. */
  readonly scenes: ReadonlyMap<Scene, string | undefined>;
  /** The one that the game starts with. */
  readonly firstScene: Scene | undefined;
  /** The first of the game's states that shows each screen or scene, by the name of that. */
  readonly states: ReadonlyMap<string, string>;
  readonly firstState: string | undefined;
  /** Why `setup` did not finish, in which case the game may lack components and definitions. */
  readonly failure: Error | undefined;
}

let lastSerial = 0;

export async function stageOf(game: Game, options: GameOptions): Promise<Stage> {
  const compositor = await createGame({ wasm: options.wasm });
  const overview = new Overview(runtimeIn(game), runtimeIn(compositor));
  return {
    serial: ++lastSerial,
    game,
    tree: new Tree(runtimeIn(game)),
    look: { background: options.background, pixelArt: options.pixelArt ?? false },
    overview,
    close() {
      overview.release();
      compositor.destroy();
      game.destroy();
    },
  };
}

/** Has `game.loadScene` note its files, and put up with what the game no longer defines, as the editor does. */
function watchLoads({ game, tree }: Stage, files: Map<Scene, string>): () => void {
  const { runtime } = tree;
  const loadScene = game.loadScene.bind(game);
  game.loadScene = async (address, options) => {
    const scene = await loadScene(address, options).catch(async (error: unknown) => {
      const path = runtime.resources.pathOf(address);
      try {
        const { text } = await project().readFile(toProjectPath({ tree }, path));
        const vocabulary = new Vocabulary(runtime);
        const entries = parseScene(runtime, vocabulary, text, path);
        const known = printScene(knownEntries(entries, vocabulary));
        // Any other failure would only come again, with the lines of a text that nobody wrote.
        if (known === printScene(entries)) throw error;
        game.assets.supply(path, known);
      } catch {
        throw error;
      }
      return loadScene(path, options);
    });
    files.set(scene, toProjectPath({ tree }, address));
    return scene;
  };
  return () => (game.loadScene = loadScene);
}

/** No state is entered in a game that is edited, so what each would show is noted as it is defined. */
function watchStates({ states }: Game) {
  const seen = { states: new Map<string, string>(), firstState: undefined as string | undefined };
  const [define, go] = [states.define.bind(states), states.go.bind(states)];
  states.define = (name, spec) => {
    define(name, spec);
    const screen = typeof spec?.screen === 'object' ? spec.screen.name : spec?.screen;
    if (screen !== undefined && !seen.states.has(screen)) seen.states.set(screen, name);
  };
  states.go = (name, ...rest) => {
    go(name, ...rest);
    seen.firstState = name;
  };
  return seen;
}

/** Runs the game's `setup` with no canvas, to learn its components and definitions. It never ticks. */
export async function openEditStage(options: GameOptions): Promise<EditStage> {
  const onError = (error: EngineError): void => logEditingError(error, shown);
  const assets = options.assets ?? project().base;
  const game = await createGame({
    ...options,
    assets,
    canvas: null,
    record: false,
    plugins: undefined,
    setup: undefined,
    onError,
  });
  const shown = await stageOf(game, options);
  const { runtime } = shown.tree;
  const files = new Map<Scene, string>();
  const stopWatching = watchLoads(shown, files);
  const states = watchStates(game);
  let failure: Error | undefined;
  try {
    await runtime.installPlugins(game, options.plugins);
    await options.setup?.(game);
    runtime.core.finishSetup();
    await runtime.resources.settle();
  } catch (error) {
    failure = withPlace(error);
  }
  stopWatching();
  game.stop();
  runtime.hooks.isMuted = true;

  const compositor = await createGame({ wasm: options.wasm });
  const preview = new Preview(runtime, runtimeIn(compositor));
  return {
    ...shown,
    ...states,
    options,
    preview,
    scenes: new Map([...game.scenes.values()].map((scene) => [scene, files.get(scene)])),
    firstScene: game.scene,
    failure,
    close() {
      preview.release();
      compositor.destroy();
      shown.close();
    },
  };
}

/** Makes it the scene of the current screen, with no tick to wait for. */
export function putOnScreen({ tree }: Stage, scene: number): void {
  tree.runtime.writer.show(scene, '');
  try {
    tree.runtime.core.finishSetup();
  } catch {
    // A definition is incomplete, which the failure of the set-up has told of.
  }
}
