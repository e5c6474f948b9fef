// Runs the engine's reader over a scene's text, without creating the scene.

import type { Runtime } from '../../runtime/runtime.js';
import type { Need } from '../../runtime/assets/request.js';

function reading<T>({ core }: Runtime, text: string, path: string, finish: (read: number) => T): T {
  const read = core.openRead(path, '');
  try {
    core.supplyText(read, path, new TextEncoder().encode(text));
    core.continueRead(read, 'scene');
    return finish(read);
  } finally {
    core.closeRead(read);
  }
}

/** Throws the first fault. */
export const checkScene = (runtime: Runtime, text: string, path: string): void =>
  reading(runtime, text, path, () => undefined);

/** The files that it names, each with the place where it first does. */
export const needsOfScene = (runtime: Runtime, text: string, path: string): Need[] =>
  reading(runtime, text, path, (read) => JSON.parse(runtime.core.finishPlan(read)) as Need[]);
