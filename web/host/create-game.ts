import { Bridge } from '../bridge/bridge.js';
import { invalid } from '../bridge/errors.js';
import { instantiate } from '../bridge/module.js';
import { History } from '../runtime/history/history.js';
import { refuseImpurities } from '../runtime/history/impurities.js';
import { Game } from '../runtime/objects/game.js';
import { Runtime } from '../runtime/runtime.js';
import { runSetup } from '../runtime/setup.js';
import { Clock } from './clock.js';
import { Display } from './display/display.js';
import { Fullscreen } from './display/fullscreen.js';
import { chooseGraphics } from './display/graphics.js';
import { Monitor } from './display/monitor.js';
import { createPainter, type Paint, type PainterParts } from './display/painter.js';
import { showProgress } from './display/progress-bar.js';
import { isNode, listFolder, locateFolder, readUrl } from './files.js';
import { Devices } from './input/devices.js';
import { checkGameOptions, checkpointBudget, type GameOptions } from './options.js';
import { createPlayer } from './player.js';
import { Speakers } from './sound/speakers.js';
import { browserStore, memoryStore } from './stores.js';
import { tiledProjects } from './tiled-projects.js';
import { loadModule } from './wasm.js';

/** Puts a game on its canvas. Returns the function that draws it, and the one that hides the progress bar. */
async function present(
  parts: Omit<PainterParts, 'display' | 'controls'>,
  game: Game,
  devices: Devices,
): Promise<[Paint, () => void]> {
  const { runtime, options, ended } = parts;
  const display = new Display(options, runtime.size, ended);
  const paint = await createPainter({ ...parts, display, controls: devices });
  if (!display.element) return [paint, () => undefined];

  devices.attach(game, display, display.element, ended);
  parts.monitor.fullscreen = new Fullscreen(display.element, ended);
  const paintAndKeep: Paint = (live) => {
    // A stopped game must not go blank when its canvas is resized.
    display.onCleared = repaint;
    devices.beforeFrame();
    paint(live);
    devices.afterFrame(live);
  };
  const repaint = paintAndKeep.bind(undefined, false);
  return [paintAndKeep, showProgress(runtime.resources, display, options.background)];
}

/** Makes a game, and resolves once its `setup` has run and the assets that it named have loaded. */
export async function createGame(options: GameOptions = {}): Promise<Game> {
  if (typeof options !== 'object' || (options as unknown) === null)
    throw invalid("createGame's options", 'an object', options);
  const hasCanvas = options.canvas != null;
  const inPage = hasCanvas && !isNode;
  const module = await loadModule(options);
  const [graphics, base] = await Promise.all([chooseGraphics(hasCanvas), locateFolder(options.assets)]);
  const bridge = new Bridge(await instantiate(module));
  // A game's options may carry data of its own under this name.
  const signal = options.signal?.aborted === undefined ? undefined : options.signal;
  signal?.throwIfAborted();
  const id = options.id ?? base.pathname;
  const runtime: Runtime = new Runtime(bridge, {
    size: options.size ?? [800, 600],
    tickRate: options.tickRate ?? 60,
    seed: options.seed ?? (inPage ? Math.floor(Math.random() * 2 ** 32) : 0),
    modules: options.modules,
    platform: {
      ...graphics,
      base,
      read: readUrl,
      list: listFolder,
      tiledProjects: tiledProjects(options.tiledProject),
    },
    player: createPlayer(inPage && typeof document === 'object' ? id : undefined, () => monitor),
    ofModules: { ...options },
    carriesOn: inPage,
    onError:
      options.onError ??
      ((error) => {
        console.error(error);
      }),
  });
  checkGameOptions(runtime, options);

  const devices = new Devices(runtime, options.touchControls);
  let paint: Paint | undefined;
  const monitor: Monitor = new Monitor(runtime);
  const clock = new Clock((seconds) => {
    // The ticks that a seek passes through are not drawn.
    if (runtime.isSeeking) return;
    const began = performance.now();
    devices.poll();
    runtime.ticker.advance(seconds);
    if (clock.isRunning) speakers?.update();
    const updated = performance.now();
    if (!bridge.hasEnded()) paint?.(true);
    monitor.noteFrame(seconds * 1000, updated - began, performance.now() - updated);
  }, runtime.tickRate);
  const lifetime = new AbortController();
  const canSound = inPage && typeof AudioContext === 'function';
  const speakers = (runtime.soundOutput = canSound ? new Speakers(runtime, lifetime.signal) : undefined);
  bridge.onEnd = () => {
    clock.stop();
    for (const listener of runtime.onEnded) listener();
    lifetime.abort();
    runtime.resources.releaseAll();
    paint = undefined;
  };
  if (options.strict) runtime.ticker.aroundTick = refuseImpurities;
  const history: History = new History(runtime, {
    budget: checkpointBudget(runtime, options),
    setUp: () => runSetup(game, options),
    blankMemory: async () => (await instantiate(module)).HEAPU8,
  });
  const game: Game = new Game(runtime, {
    history,
    store: inPage ? browserStore(id) : memoryStore(),
    start() {
      devices.isStopped = false;
      clock.start();
    },
    stop() {
      devices.isStopped = true;
      clock.stop();
      speakers?.hold();
    },
    render() {
      paint?.(false);
      // For a game that runs its own loop.
      devices.poll();
      if (runtime.journal.since.ticks && !devices.isStopped && !runtime.isSeeking) speakers?.update();
    },
    display: monitor,
  });

  const aborted = new Promise<void>((resolve) => {
    const end = (): void => {
      game.destroy();
      resolve();
    };
    signal?.addEventListener('abort', end, { signal: lifetime.signal });
  });

  let hideProgress: (() => void) | undefined;
  try {
    if (hasCanvas)
      [paint, hideProgress] = await present(
        { runtime, graphics, options, module, monitor, ended: lifetime.signal },
        game,
        devices,
      );
    await Promise.race([history.host.setUp(), aborted]);
    await history.begin();
    signal?.throwIfAborted();
  } catch (error) {
    game.destroy();
    signal?.throwIfAborted();
    throw error;
  } finally {
    hideProgress?.();
  }
  return game;
}
