// Writes the TypeScript that must agree with the core, from the core's own tables.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { root } from '../support/paths.js';
import {
  declareConstants,
  declareErrorCodes,
  declareFunctions,
  declareGrammars,
  type Reflection,
} from './bridge-text.js';
import { declareEngines, declareOptionalModules, editorEngine } from './engines.js';
import { declareMethods } from './method-text.js';

/** `folder` has a linked engine with every module. */
export async function reflectEngine(folder: string, name = editorEngine): Promise<Reflection> {
  const glue = await readFile(join(folder, `${name}.js`), 'utf8');
  // By its text, since Node would keep an earlier build under the same path.
  const { default: create } = (await import(`data:text/javascript,${encodeURIComponent(glue)}`)) as {
    default: (options: object) => Promise<{ reflectBridge(): string }>;
  };
  const wasm = await WebAssembly.compile(await readFile(join(folder, `${name}.wasm`)));
  const engine = await create({
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
      void WebAssembly.instantiate(wasm, imports).then(receive);
      return {};
    },
    locateFile: (path: string) => path,
  });
  return JSON.parse(engine.reflectBridge()) as Reflection;
}

export async function generateBridge(folder: string): Promise<void> {
  const reflection = await reflectEngine(folder);
  const files = {
    'web/bridge/generated/functions.ts': declareFunctions(reflection),
    'web/bridge/generated/constants.ts': declareConstants(reflection),
    'web/bridge/generated/grammars.ts': declareGrammars(reflection),
    'web/bridge/generated/error-codes.ts': declareErrorCodes(reflection),
    'web/bridge/generated/modules.ts': declareOptionalModules(reflection),
    'web/bridge/generated/engines.ts': declareEngines(),
    'web/modules/generated/declarations.ts': declareMethods(reflection),
  };
  for (const [file, body] of Object.entries(files)) {
    const path = join(root, file);
    const text = `// Written by scripts/build/bridge.ts from the tables in src/. Change those instead.\n\n${body}`;
    // A write would wake whatever watches web/.
    if (text === (await readFile(path, 'utf8').catch(() => ''))) continue;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
}
