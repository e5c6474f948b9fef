// What code that is written for Vite takes for granted, and neither a page nor Node gives it.

import { dirname, join, relative, sep } from 'node:path';
import { parse } from 'es-module-lexer/minimal';
import type TypeScript from 'typescript';

/** It goes on the first line, so that the lines after it keep their numbers. */
export const viteEnvironment =
  "import.meta.env ??= { DEV: true, PROD: false, MODE: 'development', BASE_URL: './', SSR: false };";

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

/**
 * Gives each import of one of the game's own files a single plain spelling: a relative path that ends in ".js". That
 * undoes aliases and folders with an index, and keeps a module that is named in two ways from running twice.
 */
export function spellOutImports(ts: typeof TypeScript, root: string, path: string, source: string): string {
  const [file, options] = [join(root, path), resolutionOptions(ts, root)];
  return parse(source)[0].reduceRight((text, { n: specifier, s, e, d: dynamicStart, a: attributesStart }) => {
    if (specifier === undefined || attributesStart >= 0) return text;
    const target = ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule;
    if (!target || target.isExternalLibraryImport || !/^\.(ts|m?js|json)$/.test(target.extension))
      return text;
    if (relative(root, target.resolvedFileName).startsWith('..')) return text;
    const plain = relative(dirname(file), target.resolvedFileName)
      .replaceAll(sep, '/')
      .replace(/^(?!\.\.\/)/, './')
      .replace(/(\.json)$|\.ts$/, '$1.js');
    const quote = dynamicStart >= 0 ? 1 : 0;
    return text.slice(0, s + quote) + plain + text.slice(e - quote);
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
