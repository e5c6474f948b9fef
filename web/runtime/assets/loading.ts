// Each load checks everything, then waits for the assets that it names, and only then changes the game.

import { EngineError } from '../../bridge/errors.js';
import { linkedSceneTypeName, textOfLevel } from '../../modules/flow/linked-scenes.js';
import { isStartFile, startSceneIn } from '../../modules/flow/start-files.js';
import { describeMapScene } from '../../modules/maps/map-scenes.js';
import { standInOf } from '../../modules/maps/stand-ins.js';
import { encode } from '../components/values.js';
import type { Entry } from '../history/entry.js';
import type { Commit } from '../history/load-gate.js';
import { handleOf } from '../objects/node.js';
import type { Scene, SceneOptions } from '../objects/scene.js';
import type { Runtime } from '../runtime.js';
import { checkName } from '../support/checks.js';
import { fetchDefinitions } from './definitions.js';
import { runReader } from './reading.js';
import type { Need } from './request.js';
import { checkNotUnmarkedScene, isSceneFile } from './scene-files.js';

/** For `game.loadScene`. */
export interface LoadSceneOptions extends SceneOptions {
  /** By default the file's name without its extension, with a number after it if that is taken. */
  readonly name?: string;
  /** The layers of a map that collide. In LDtk, also an IntGrid's values, as "Collisions.walls". */
  readonly solid?: readonly string[];
}

/** The options in the log's entry for a load that a `SceneLink` began. No author can give them. */
const linkedOptions = '{"isLinked":true}';

/** Gets the step that makes the scene, and the path of the level, which a start file may have named. */
type SceneCommit = (make: () => Scene, level: string) => Scene;

export function loadAsset(runtime: Runtime, path: string, type: string): Promise<unknown> {
  const { journal, playLoads, resources } = runtime;
  return journal.gate.load(['@asset', path, type], async (commit) => {
    const value = await resources.load(path, type);
    await prepareStandIn(runtime, path);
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

/** Loads the file that a `SceneLink` leads to. On a failure, which is reported, the game goes on where it was. */
export function loadLinkedScene(runtime: Runtime, path: string): Promise<void> {
  const { bridge, core, faults, journal, loads, nodes, ticker } = runtime;
  const enter = (scene: Scene, level: string): Scene => {
    // A restore may have overtaken the load.
    if (core.linkedSceneFile() !== path) scene.destroy();
    else {
      runtime.writer.enterLinkedScene(scene.id, level);
      nodes.scenes.delete(scene.name);
      handleOf(scene).name = core.nameOf(scene.id);
      nodes.refreshMaps();
      ticker.settle();
      runtime.onLinkedScene?.(scene, path);
    }
    return scene;
  };
  const loading = journal.gate.load(['@scene', path, linkedOptions], (commit) =>
    loads.run(path, () => readScene(runtime, path, {}, (make, level) => commit(() => enter(make(), level)))),
  );
  return (runtime.linkedLoad = loading.then(
    () => undefined,
    (error: unknown) => {
      if (bridge.hasEnded()) return;
      if (core.linkedSceneFile() === path) runtime.writer.abandonLinkedScene();
      if (!faults.areRepeats) faults.report(error as EngineError);
    },
  ));
}

/** Begins a load as a log or a save describes it. */
export function resumeLoad(runtime: Runtime, entry: Entry): Promise<unknown> | undefined {
  const [kind, path, detail] = entry as readonly [string, string, string];
  const loadSceneAgain = async (): Promise<Scene> =>
    loadScene(runtime, path, JSON.parse(detail) as LoadSceneOptions);
  if (kind === '@scene') return detail === linkedOptions ? loadLinkedScene(runtime, path) : loadSceneAgain();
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

/** `createScene` cannot wait for what a map's stand-in names. It reports what is wrong with the file. */
async function prepareStandIn({ core, resources }: Runtime, map: string): Promise<void> {
  const standIn = standInOf(resources.table, map);
  const loadNeeds = (_result: unknown, read: number): Promise<void> =>
    resources.loadAll(JSON.parse(core.finishPlan(read)) as Need[]);
  if (standIn)
    await resources
      .borrow(standIn.path, (request) => runReader(request, 'scene', {}, loadNeeds))
      .catch(() => undefined);
}

function readScene(
  runtime: Runtime,
  path: string,
  options: LoadSceneOptions,
  commit: SceneCommit,
): Promise<Scene> {
  const { core, nodes, resources } = runtime;
  const { name, ...settings } = options;
  return resources.borrow(path, async (request) => {
    const text = await textOfLevel(request);
    if (isStartFile(text)) {
      const level = startSceneIn(runtime, path, text);
      await request.load(level, linkedSceneTypeName);
      if (!isStartFile(await resources.borrow(level, textOfLevel)))
        return readScene(runtime, level, options, commit);
      const message = `${path}: "scene" must name a scene file or a map, not a start file.`;
      throw new EngineError('INVALID_SCENE', message, { file: path });
    }
    const isMap = !isSceneFile(text);
    if (isMap) {
      checkNotUnmarkedScene(path, text);
      await request.load(path, 'map');
    }
    if (settings.solid !== undefined) runtime.modules.require('maps', 'loadScene\'s option "solid"');
    const standIn = isMap ? standInOf(resources.table, path) : undefined;
    const build = async (_result: unknown, read: number): Promise<Scene> => {
      const needs = JSON.parse(core.finishPlan(read)) as Need[];
      // The scene holds on to its map, whose extension may not say that it is one.
      await resources.loadAll(
        needs.map((need) => (isMap && need.path === path ? { ...need, type: 'map' } : need)),
      );
      // Definitions that were given inline may still be fetching what the scene will spawn.
      await resources.settle();
      return commit(() => {
        const called = name ?? (standIn ? core.nameForScene(path) : '');
        const scene = nodes.known('scene', runtime.writer.buildPlan(read, called));
        nodes.refreshMaps();
        runtime.loadHooks.finishTree(handleOf(scene), standIn?.path ?? path);
        return scene;
      }, path);
    };
    if (standIn)
      return resources.borrow(standIn.path, (own) => runReader(own, 'stand-in scene', settings, build));
    const map = describeMapScene(runtime, path, settings.solid);
    const forCore = { ...settings, ...map.options };
    return runReader(request, isMap ? 'map scene' : 'scene', forCore, build).catch((error: unknown) => {
      throw map.place(error);
    });
  });
}
