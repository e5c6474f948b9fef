import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of a served or built game that holds the engine. GitHub Pages would hide one that starts with "_". */
export const engineFolder = 'orrery2d';
export const enginePath = `${engineFolder}/orrery.js`;
export const netPath = `${engineFolder}/net.js`;
/** What a built game can import of this package, and where each is there. */
export const shippedEntries: ReadonlyMap<string, string> = new Map([
  ['orrery2d', enginePath],
  ['orrery2d/net', netPath],
]);
/** The engine with the calls that only tools make. */
export const editorEngineFile = 'orrery-editor.wasm';

/** This runs from dist/cli.js, and under the repository's own scripts from web/cli. */
export const packageRoot = fileURLToPath(
  new URL(import.meta.url.includes('/web/cli/package.ts') ? '../..' : '..', import.meta.url),
);

export const inDist = (...path: string[]): string => join(packageRoot, 'dist', ...path);

interface Manifest {
  readonly devDependencies: Record<string, string | undefined>;
}

export const readManifest = (): Manifest =>
  JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')) as Manifest;
