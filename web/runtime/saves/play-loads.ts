import type { EngineError } from '../../bridge/errors.js';
import { fetchDefinitions } from '../assets/definitions.js';
import type { Resources } from '../assets/resources.js';
import type { Session } from '../session.js';
import type { Save } from './save-format.js';

interface Context extends Session {
  readonly resources: Resources;
}

/** What was loaded after set-up. A game that restores a level has not been through the code that loaded its files. */
export class PlayLoads {
  readonly #runtime: Context;
  /** Each path and type, as JSON. */
  readonly #assets = new Set<string>();
  readonly #definitions = new Set<string>();

  constructor(runtime: Context) {
    this.#runtime = runtime;
  }

  noteAsset(path: string, type: string): void {
    // Such an address means nothing to another page.
    if (this.#runtime.journal.isSetUp && !path.startsWith('blob:'))
      this.#assets.add(JSON.stringify([path, type]));
  }

  noteDefinitions(path: string): void {
    if (this.#runtime.journal.isSetUp) this.#definitions.add(path);
  }

  /** Less what has been released, or undone by a seek. */
  describe(): Pick<Save, 'assets' | 'definitions'> {
    const { table } = this.#runtime.resources;
    const assets = [...this.#assets].sort().map((json) => JSON.parse(json) as [string, string]);
    const loaded = this.#definitions.size > 0 ? this.#definitionFiles() : undefined;
    return {
      assets: assets.filter(([path, type]) => table.get(path, type)?.held),
      definitions: [...this.#definitions].filter((path) => loaded?.has(path)),
    };
  }

  /** Fetches what a save lists, and gives the step that adds its definitions. Their failures go to `reports`. */
  async fetch({ assets = [], definitions = [] }: Save, reports: EngineError[]): Promise<() => void> {
    const runtime = this.#runtime;
    const { bridge, core, resources } = runtime;
    // One may only have been fetched ahead, so a failure is left for the code that asks for it.
    await Promise.allSettled(
      assets.map(async ([path, type]) => {
        await resources.load(path, type);
        this.#assets.add(JSON.stringify([path, type]));
      }),
    );
    const report = (error: unknown): void => {
      bridge.check();
      reports.push(error as EngineError);
    };
    const loaded = definitions.length > 0 ? this.#definitionFiles() : undefined;
    const texts = new Map<string, string>();
    for (const path of definitions.filter((each) => !loaded?.has(each))) {
      const fetched = resources.borrow(path, (request) => fetchDefinitions(runtime, request, path));
      await fetched.then((text) => texts.set(path, text), report);
    }
    return () => {
      for (const [path, text] of texts) {
        try {
          core.addDefinitions(text, path, true);
          this.#definitions.add(path);
        } catch (error) {
          report(error);
        }
      }
    };
  }

  #definitionFiles(): Set<string> {
    const sources = JSON.parse(this.#runtime.core.definitionSources()) as Record<string, { file: string }>;
    return new Set(Object.values(sources).map(({ file }) => file));
  }
}
