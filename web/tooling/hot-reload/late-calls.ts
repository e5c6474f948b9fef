import { runtimeOf, type Game } from '../../runtime/objects/game.js';
import * as loading from '../../runtime/assets/loading.js';
import { handleOf } from '../../runtime/objects/node.js';
import type { Save } from '../../runtime/saves/save-format.js';
import type { Scene } from '../../runtime/objects/scene.js';
import { snapshotTree, treeOf, type TreeSnapshot } from './saved-nodes.js';

export interface LateScene {
  readonly make: () => Scene | Promise<Scene>;
  /** The scene as it was loaded from its file. */
  before: TreeSnapshot;
}

/** What a game has defined and loaded since its set-up ended, which running set-up again would not bring back. */
export class LateCalls {
  /** The scenes loaded during play, by each scene's birth number. */
  readonly scenes = new Map<number, LateScene>();
  readonly #game: Game;
  /** The calls to repeat, keyed by what they define, since a rewound game makes the same calls again. */
  readonly #definitions = new Map<string, () => unknown>();
  /** The components that were written inside `createSystem`, by the system's name. */
  readonly #inline = new Map<string, unknown[]>();

  constructor(game: Game) {
    this.#game = game;
    const runtime = runtimeOf(game);
    const note = (key: string, call: () => unknown): void => {
      if (!runtime.isSeeking) this.#definitions.set(key, call);
    };
    const [define, defineComponent] = [game.define.bind(game), game.defineComponent.bind(game)];
    const { pendingLoads, resources } = runtime;
    // Not the game's own methods: to await those would count as the author's code waiting.
    const loadDefinitions = (url: string | URL): Promise<void> =>
      loading.loadDefinitions(runtime, resources.pathOf(url));
    const loadScene = (url: string | URL, options: loading.LoadSceneOptions = {}): Promise<Scene> =>
      loading.loadScene(runtime, resources.pathOf(url), options);
    game.define = (definitions) => {
      define(definitions);
      note(JSON.stringify(definitions), () => define(definitions));
    };
    game.defineComponent = (name, spec) => {
      defineComponent(name, spec);
      note(`component ${name}`, () => defineComponent(name, spec));
    };
    game.loadDefinitions = (url) =>
      pendingLoads.watch(async () => {
        await loadDefinitions(url);
        note(`file ${String(url)}`, () => loadDefinitions(url));
      });
    const createSystem = game.createSystem.bind(game);
    game.createSystem = (name, options) => {
      const system = createSystem(name, options);
      const components: readonly unknown[] = options?.components ?? [];
      if (!runtime.isSeeking && components.some((each) => typeof each !== 'string'))
        this.#inline.set(name, [...components]);
      return system;
    };
    const noteScene = (scene: Scene, make: LateScene['make']): Scene => {
      if (!runtime.isSeeking && scene.alive)
        this.scenes.set(handleOf(scene).birth, { make, before: treeOf(snapshotTree(game), scene.id) });
      return scene;
    };
    runtime.onLinkedScene = (scene, path) => noteScene(scene, () => loadScene(path));
    const createScene = game.createScene.bind(game);
    game.loadScene = (url, options) =>
      pendingLoads.watch(async () =>
        noteScene(await loadScene(url, options), () => loadScene(url, { ...options, name: undefined })),
      );
    game.createScene = (name, options) => {
      const scene = createScene(name, options);
      return options?.map === undefined ? scene : noteScene(scene, () => createScene(undefined, options));
    };
  }

  get hasDefinitions(): boolean {
    return this.#definitions.size + this.#inline.size > 0;
  }

  /** Repeats the definitions made during play. A system is created again only if it is in the save. */
  async defineAgain({ nodes }: Save): Promise<void> {
    for (const call of this.#definitions.values()) {
      try {
        await call();
      } catch (error) {
        // The call has moved into set-up.
        if (!/^DUPLICATE/.test((error as { code?: string }).code ?? '')) throw error;
      }
    }
    const { types } = runtimeOf(this.#game);
    for (const { kind, name = '' } of nodes) {
      const components =
        kind === 'system' && !this.#game.systems.has(name) ? this.#inline.get(name) : undefined;
      components?.forEach((spec, index) => {
        if (typeof spec !== 'string') types.define(`${name}[${index}]`, spec as object, true);
      });
    }
  }

  /** Loads a scene's file again, and gives its nodes. Call it only just before a save is restored over the game. */
  async loadAgain({ make, before }: LateScene): Promise<TreeSnapshot> {
    const scene = await make();
    const snapshot = treeOf(snapshotTree(this.#game), scene.id);
    scene.destroy();
    // Whether it is shown, and under which name, is not the file's to say.
    const { name, active } = before.nodes[0] ?? {};
    Object.assign(snapshot.nodes[0] ?? {}, { name, active });
    return snapshot;
  }
}
