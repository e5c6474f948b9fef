// The one-file build: a classic script that sets the global `Orrery`, with the wasm inside it.

import bytes from '#wasm';
import { loadModule } from './host/wasm.js';
import { createGame as createGameFrom, type Game, type GameOptions } from './index.js';

export * from './index.js';

let inlined: Promise<WebAssembly.Module> | undefined;

export async function createGame(options: GameOptions = {}): Promise<Game> {
  // What is no object at all is for the engine to describe.
  if (Object(options) !== options || options.wasm !== undefined) return createGameFrom(options);
  return createGameFrom({ ...options, wasm: await (inlined ??= loadModule({ wasm: bytes })) });
}
