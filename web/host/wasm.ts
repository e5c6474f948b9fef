import { engineFor, type Engine } from '../bridge/engines.js';
import { EngineError, reasonOf } from '../bridge/errors.js';
import { compile } from '../bridge/module.js';
import { locate, readUrl } from './files.js';
import type { GameOptions } from './options.js';

/** By URL. Compiling is most of the cost of a game, and a module can be shared. */
const modules = new Map<string, Promise<WebAssembly.Module>>();

async function fetchModule(url: URL): Promise<WebAssembly.Module> {
  const bytes = await readUrl(url, {}, true).catch((cause: unknown) => {
    const message = `Could not load the engine from ${url.href}: ${reasonOf(cause)}.`;
    throw new EngineError('WASM_FAILED', message, { file: url.href, cause });
  });
  return compile(bytes, url.href);
}

/** The smallest module that needs SIMD: it has only the type of a function that gives a v128. */
const simdProbe = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

function checkSupport(): void {
  if (typeof WebAssembly === 'object' && WebAssembly.validate(simdProbe)) return;
  throw new EngineError(
    'UNSUPPORTED',
    'This game needs WebAssembly with SIMD, which this browser lacks or has switched off. ' +
      'A current Chrome, Edge, Firefox or Safari can run it.',
  );
}

function besideScript({ file, url }: Engine): URL | Promise<URL> {
  try {
    const { href } = url();
    // In development, Vite before version 8 serves a copy of the script from a cache that lacks the wasm.
    return new URL(href.replace('/.vite/deps/', '/orrery2d/dist/'));
  } catch {
    // A bundle that is no module has no address.
    return locate(file, 'wasm');
  }
}

export async function loadModule({
  wasm: source,
  modules: listed,
}: GameOptions): Promise<WebAssembly.Module> {
  checkSupport();
  if (source instanceof WebAssembly.Module) return source;
  const given: unknown = source;
  if (given instanceof ArrayBuffer) return compile(new Uint8Array(given), 'The "wasm" option');
  if (ArrayBuffer.isView(given)) {
    const bytes = new Uint8Array(given.buffer as ArrayBuffer, given.byteOffset, given.byteLength);
    return compile(bytes, 'The "wasm" option');
  }
  const url = await (given === undefined ? besideScript(engineFor(listed)) : locate(given, 'wasm'));
  let module = modules.get(url.href);
  if (!module) {
    modules.set(url.href, (module = fetchModule(url)));
    module.catch(() => modules.delete(url.href));
  }
  return module;
}
