import type { SceneDocument } from '../document/scene-document.js';
import type { Tree } from '../tree.js';

/** The scenes that a playing game has made of a document. It makes another each time that it restarts the level. */
export class PlayedCopies {
  /** The file's key for each node of the copies that have been asked about. */
  readonly keys = new Map<number, number>();
  readonly #playing: Tree;
  readonly #path: string;
  readonly #sceneKey: number;
  /** A node that is added to the document later has a key that the game may have given to something else. */
  readonly #playedKeys: readonly number[];
  readonly #known = new WeakSet<object>();

  constructor(playing: Tree, edited: Tree, { path, sceneSync }: SceneDocument) {
    this.#playing = playing;
    this.#path = path;
    this.#sceneKey = sceneSync.toFile(sceneSync.scene) ?? 0;
    const nodes = edited.descend(edited.children(sceneSync.scene));
    this.#playedKeys = nodes.flatMap((id) => sceneSync.keyOf(id) ?? []);
  }

  /** The copy that holds a node, if any does. */
  around(id: number): number | undefined {
    const { core } = this.#playing.runtime;
    const scene = this.#playing.as('scene', this.#playing.closest(id, 'scene') ?? 0);
    if (!scene || core.sceneFile(scene.id) !== this.#path) return undefined;
    if (!this.#known.has(scene)) {
      this.#known.add(scene);
      const changed = new Map(JSON.parse(core.changedFileIds(scene.id)) as [number, number][]);
      for (const key of this.#playedKeys) this.keys.set(changed.get(key) ?? key, key);
      this.keys.set(scene.id, this.#sceneKey);
    }
    return scene.id;
  }
}
