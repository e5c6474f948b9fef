// A level may load its own definitions, and a game that restores it has not been through that code.

import type { EngineError } from '../../bridge/errors.js';
import { fetchDefinitions } from '../loading.js';
import type { Runtime } from '../runtime.js';
import type { Save } from './save-format.js';

function loadedFiles({ core }: Runtime): Set<string> {
  const sources = JSON.parse(core.definitionSources()) as Record<string, { file: string }>;
  return new Set(Object.values(sources).map(({ file }) => file));
}

/** The files of definitions that play has loaded, less any that a seek has undone. */
export function definitionFiles(runtime: Runtime): string[] {
  if (runtime.lateDefinitions.size === 0) return [];
  const loaded = loadedFiles(runtime);
  return [...runtime.lateDefinitions].filter((path) => loaded.has(path));
}

/** Fetches those of a save that this game lacks, and gives the step that adds them. A failure goes to `reports`. */
export async function fetchSavedDefinitions(
  runtime: Runtime,
  { definitions = [] }: Save,
  reports: EngineError[],
): Promise<() => void> {
  const { bridge, core, lateDefinitions, resources } = runtime;
  const report = (error: unknown): void => {
    bridge.check();
    reports.push(error as EngineError);
  };
  const loaded = definitions.length > 0 ? loadedFiles(runtime) : undefined;
  const texts = new Map<string, string>();
  for (const path of definitions.filter((each) => !loaded?.has(each))) {
    const fetched = resources.borrow(path, (request) => fetchDefinitions(runtime, request, path));
    await fetched.then((text) => texts.set(path, text), report);
  }
  return () => {
    for (const [path, text] of texts) {
      try {
        core.addDefinitions(text, path, true);
        lateDefinitions.add(path);
      } catch (error) {
        report(error);
      }
    }
  };
}
