// Sets up the game in which scenes are edited.

import { createGame, type EngineError, type Game, type GameOptions, type Scene } from '../../index.js';
import { keepOffline } from '../../tooling/rooms.js';
import { runtimeIn } from '../../tooling/runtime-access.js';
import { Preview } from '../../tooling/view/overview.js';
import { knownEntries, parseScene, printScene } from '../../tooling/document/scene-text.js';
import { Vocabulary } from '../../tooling/document/vocabulary.js';
import { withPlace } from './game-code.js';
import { toProjectPath } from './paths.js';
import { logEditingError } from './editing/scene-warnings.js';
import { stageOf, type EditStage, type Stage } from './stage.js';
import { project } from './state.js';

/** Wraps `game.loadScene` to note the file of each scene, and to skip what the game no longer defines. */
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
        // Nothing was skipped, so loading again would fail again, with line numbers that are not the file's.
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

/** The edited game never enters a state, so each state's screen is noted when the state is defined. */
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
  keepOffline(game);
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

  const compositor = await createGame();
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
