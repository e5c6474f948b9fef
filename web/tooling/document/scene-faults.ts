import type { EngineError } from '../../bridge/errors.js';
import { checkScene, needsOfScene } from './scene-check.js';
import type { SceneSync } from './scene-sync.js';
import { rootKey, type Entries } from './entries.js';

interface SceneFile {
  readonly path: string;
  text(): string;
  playableText(): string;
}

/** Why the game would refuse a scene that is being edited. */
export class SceneFaults {
  readonly #file: SceneFile;
  readonly #entries: Entries;
  readonly #sceneSync: SceneSync;

  constructor(file: SceneFile, entries: Entries, sceneSync: SceneSync) {
    this.#file = file;
    this.#entries = entries;
    this.#sceneSync = sceneSync;
  }

  /** The names of the components, definitions and fields that it holds and the game lacks. */
  unknownNames(): string[] {
    const { vocabulary } = this.#sceneSync;
    const names = [...this.#entries.values()].flatMap(({ data, kind }) =>
      vocabulary.unknownNamesIn(data, kind),
    );
    return [...new Set(names)];
  }

  /** Why the game refuses some of its values, and which nodes have them. */
  refusals(): string[] {
    const { tree, vocabulary } = this.#sceneSync;
    const holders = new Map<string, { key: number; count: number }>();
    for (const [key, { data, kind }] of this.#entries) {
      for (const { refusal } of vocabulary.invalidValuesIn(data, kind)) {
        if (!refusal) continue;
        const first = holders.get(refusal);
        holders.set(refusal, { key: first?.key ?? key, count: (first?.count ?? 0) + 1 });
      }
    }
    return [...holders].map(([refusal, { key, count }]) => {
      const id = this.#sceneSync.idOf(key) ?? 0;
      const node = key === rootKey ? 'the scene' : `the ${tree.kind(id) ?? ''} "${tree.label(id)}"`;
      return `${refusal} That is in ${node}${count > 1 ? ` and ${count - 1} more` : ''}.`;
    });
  }

  /** The ids of the nodes that `unknownNames` and `refusals` are about. */
  invalidNodes(): number[] {
    return [...this.#entries].flatMap(([key, { data, kind }]) =>
      this.#sceneSync.vocabulary.fits(data, kind) ? [] : (this.#sceneSync.idOf(key) ?? []),
    );
  }

  /** The line of the file's text at which the game gives up reading it, if it does. */
  lineOfFirstFault(): number | undefined {
    try {
      checkScene(this.#sceneSync.tree.runtime, this.#file.text(), this.#file.path);
      return undefined;
    } catch (error) {
      return (error as EngineError).line;
    }
  }

  /** The errors of files that the scene names and that fail to load, each with its line in the scene's text. */
  async loadFailures(): Promise<unknown[]> {
    const { runtime } = this.#sceneSync.tree;
    const needs =
      this.invalidNodes().length === 0
        ? needsOfScene(runtime, this.#file.text(), this.#file.path)
        : needsOfScene(runtime, this.#file.playableText(), this.#file.path).map((need) => ({
            ...need,
            askedAt: { file: this.#file.path },
          }));
    const outcomes = await Promise.allSettled(needs.map((need) => runtime.resources.loadNeed(need)));
    return outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason as unknown] : []));
  }
}
