// What code that is written for Vite takes for granted, and neither a page nor Node gives it.

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'es-module-lexer/minimal';
import type TypeScript from 'typescript';

interface Vite {
  loadEnv(mode: string, folder: string): Record<string, string>;
}

/** The `VITE_` variables, from the game's own Vite. A game without one has no such convention. */
async function viteVariables(root: string): Promise<Record<string, string>> {
  let vite: string;
  try {
    vite = createRequire(join(root, 'package.json')).resolve('vite');
  } catch {
    return {};
  }
  return ((await import(pathToFileURL(vite).href)) as Vite).loadEnv('development', root);
}

/** Code that fills `import.meta.env` for a module. It has no line break, so that the module's lines keep their numbers. */
export async function viteEnvironment(root: string, source: string): Promise<string> {
  const variables = source.includes('import.meta') ? await viteVariables(root) : {};
  const values = { ...variables, DEV: true, PROD: false, MODE: 'development', BASE_URL: './', SSR: false };
  return `import.meta.env ??= ${JSON.stringify(values)};`;
}

function resolutionOptions(ts: typeof TypeScript, root: string): TypeScript.CompilerOptions {
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined };
  const own = ts.getParsedCommandLineOfConfigFile(join(root, 'tsconfig.json'), {}, host)?.options;
  return {
    ...own,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    resolveJsonModule: true,
    allowJs: true,
  };
}

/** The file of the game's own that an import means, if any. */
function resolveOwn(
  ts: typeof TypeScript,
  root: string,
  file: string,
  specifier: string,
  options: TypeScript.CompilerOptions,
): string | undefined {
  const target = ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule;
  if (!target || target.isExternalLibraryImport) return undefined;
  const path = target.resolvedFileName.replace(/\.d\.ts$/, '.js');
  const isOwn = /\.(ts|m?js|json)$/.test(path) && !relative(root, path).startsWith('..') && existsSync(path);
  return isOwn ? path : undefined;
}

/** As the server and Node's hooks know it: a.ts goes by "a.js" unless there is such a file too. */
function nameAsModule(target: string, specifier: string): string {
  const name = target.replace(/(\.json)$|\.ts$/, '$1.js');
  return existsSync(name) && !specifier.endsWith('.js') ? target : name;
}

/**
 * Gives each import of one of the game's own files a single plain spelling, as a relative path. That undoes aliases
 * and folders with an index, and keeps a module that is named in two ways from running twice.
 */
export function spellOutImports(ts: typeof TypeScript, root: string, path: string, source: string): string {
  const [file, options] = [join(root, path), resolutionOptions(ts, root)];
  const spell = (specifier: string, hasAttributes: boolean): string => {
    if (specifier.endsWith('.css') && !hasAttributes) return 'data:text/javascript,export default {}';
    const target = resolveOwn(ts, root, file, specifier, options);
    if (target === undefined) return specifier;
    return relative(dirname(file), hasAttributes ? target : nameAsModule(target, specifier))
      .replaceAll(sep, '/')
      .replace(/^(?!\.\.\/)/, './');
  };
  return parse(source)[0].reduceRight((text, { n: specifier, s, e, d: dynamicStart, a: attributesStart }) => {
    if (specifier === undefined) return text;
    const quote = dynamicStart >= 0 ? 1 : 0;
    return text.slice(0, s + quote) + spell(specifier, attributesStart >= 0) + text.slice(e - quote);
  }, source);
}

/** The data is the default export, and each key at its top is one too. Throws if it is not JSON. */
export function moduleOfJson(text: string): string {
  const data: unknown = JSON.parse(text);
  const isObject = typeof data === 'object' && data !== null && !Array.isArray(data);
  const keys = isObject ? Object.keys(data).filter((key) => key !== 'default') : [];
  const named = keys.map((key, index) => {
    const name = JSON.stringify(key);
    return `const v${index} = data[${name}]; export { v${index} as ${name} };`;
  });
  return [`const data = JSON.parse(${JSON.stringify(text)}); export default data;`, ...named].join('\n');
}
