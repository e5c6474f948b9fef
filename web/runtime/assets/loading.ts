// Each load checks everything, then waits for the assets that it names, and only then changes the game.

import { describeMapScene } from '../../modules/maps/map-scenes.js';
import { encode } from '../components/values.js';
import type { Entry } from '../history/entry.js';
import type { Commit } from '../history/load-gate.js';
import { handleOf } from '../objects/node.js';
import type { Scene, SceneOptions } from '../objects/scene.js';
import type { Runtime } from '../runtime.js';
import { checkName } from '../support/checks.js';
import { fetchDefinitions } from './definitions.js';
import { splitLdtkPath } from './ldtk-paths.js';
import { runReader } from './reading.js';
import type { Need } from './request.js';
import { checkNotUnmarkedScene, isSceneFile } from './scene-files.js';
import { isTiledWorld } from './world-paths.js';

/** For `game.loadScene`. */
export interface LoadSceneOptions extends SceneOptions {
  /** By default the file's name without its extension, with a number after it if that is taken. */
  readonly name?: string;
  /** The layers of a map that collide. In LDtk, also an IntGrid's values, as "Collisions.walls". */
  readonly solid?: readonly string[];
}

export function loadAsset(
  { journal, playLoads, resources }: Runtime,
  path: string,
  type: string,
): Promise<unknown> {
  return journal.gate.load(['@asset', path, type], async (commit) => {
    const value = await resources.load(path, type);
    resources.background.retry(path);
    playLoads.noteAsset(path, type);
    return commit(() => value);
  });
}

export function loadDefinitions(runtime: Runtime, path: string): Promise<void> {
  return runtime.journal.gate.load(['@definitions', path], (commit) =>
    runtime.loads.run(path, () => readDefinitions(runtime, path, commit)),
  );
}

export function loadScene(runtime: Runtime, path: string, options: LoadSceneOptions): Promise<Scene> {
  runtime.checkOptions(options, ['name', 'gravity', 'background', 'ambient', 'solid'], "loadScene's options");
  if (options.ambient !== undefined) runtime.modules.require('lighting', "loadScene's ambient");
  if (options.name !== undefined) checkName(options.name, "A scene's name");
  const json = encode(runtime, options, `the options for "${path}"`);
  return runtime.journal.gate.load(['@scene', path, json], (commit) =>
    runtime.loads.run(path, () => readScene(runtime, path, JSON.parse(json) as LoadSceneOptions, commit)),
  );
}

/** Begins a load as a log or a save describes it. */
export function resumeLoad(runtime: Runtime, entry: Entry): Promise<unknown> | undefined {
  const [kind, path, detail] = entry as readonly [string, string, string];
  const loadSceneAgain = async (): Promise<Scene> =>
    loadScene(runtime, path, JSON.parse(detail) as LoadSceneOptions);
  if (kind === '@scene') return loadSceneAgain();
  if (kind === '@definitions') return loadDefinitions(runtime, path);
  return kind === '@asset' ? loadAsset(runtime, path, detail) : undefined;
}

function readDefinitions(runtime: Runtime, path: string, commit: Commit): Promise<void> {
  return runtime.resources.borrow(path, async (request) => {
    const text = await fetchDefinitions(runtime, request, path);
    commit(() => {
      runtime.writer.addDefinitions(text, path, true);
      runtime.playLoads.noteDefinitions(path);
    });
  });
}

function readScene(
  runtime: Runtime,
  path: string,
  options: LoadSceneOptions,
  commit: Commit,
): Promise<Scene> {
  const { core, nodes, resources } = runtime;
  const { name, ...settings } = options;
  return resources.borrow(path, async (request) => {
    const text =
      splitLdtkPath(path) || isTiledWorld(path) ? '' : ((await request.load(path, 'text')) as string);
    const isMap = !isSceneFile(text);
    if (isMap) {
      checkNotUnmarkedScene(path, text);
      await request.load(path, 'map');
    }
    if (settings.solid !== undefined) runtime.modules.require('maps', 'loadScene\'s option "solid"');
    const map = describeMapScene(runtime, path, settings.solid);
    const build = async (_result: unknown, read: number): Promise<Scene> => {
      const needs = JSON.parse(core.finishPlan(read)) as Need[];
      // The scene holds on to its map, whose extension may not say that it is one.
      await resources.loadAll(needs.map((need) => (need.path === path ? { ...need, type: 'map' } : need)));
      // Definitions that were given inline may still be fetching what the scene will spawn.
      await resources.settle();
      return commit(() => {
        const scene = nodes.known('scene', runtime.writer.buildPlan(read, name ?? ''));
        nodes.refreshMaps();
        runtime.loadHooks.finishTree(handleOf(scene), path);
        return scene;
      });
    };
    const forCore = { ...settings, ...map.options };
    return runReader(request, isMap ? 'map scene' : 'scene', forCore, build).catch((error: unknown) => {
      throw map.place(error);
    });
  });
}
