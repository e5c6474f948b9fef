// A game in TypeScript is bundled by its own tools. This is so that the editor and the commands can run it too.

import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { init, parse } from 'es-module-lexer/minimal';
import type TypeScript from 'typescript';
import { reasonOf } from '../../bridge/errors.js';
import { moduleOfJson, spellOutImports, viteEnvironment } from './vite-conventions.js';
import type { Folder } from './folder.js';

export interface Script {
  /** Of the file that it came from. */
  readonly path: string;
  readonly source: string;
}

/** With no stack, so that the page adds no place of its own to the message. */
const throwing = (message: string): string =>
  `throw Object.assign(new Error(${JSON.stringify(message)}), { stack: '' });`;

/** An importer that missed a name would fail on that, before the module could throw. */
function emptyExports(source: string): string {
  try {
    return `let none; export { ${parse(source)[1]
      .map(({ n: name }) => `none as ${JSON.stringify(name)}`)
      .join()} };`;
  } catch {
    return '';
  }
}

/** Uses the game's own compiler. It checks no types. */
async function compile(folder: Folder, path: string, text: string): Promise<string> {
  let ts: typeof TypeScript;
  try {
    ts = createRequire(join(folder.root, 'package.json'))('typescript') as typeof TypeScript;
  } catch {
    return throwing(`${path} needs a compiler: run npm install --save-dev typescript.`);
  }
  const compilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    inlineSourceMap: true,
    inlineSources: true,
  };
  const { outputText, diagnostics: [fault] = [] } = ts.transpileModule(text, {
    fileName: path,
    compilerOptions,
    reportDiagnostics: true,
  });
  if (!fault?.file)
    return (
      (await viteEnvironment(folder.root, text)) +
      spellOutImports(ts, folder.root, path, outputText.replace(/^#!/, '//'))
    );
  const { line, character } = fault.file.getLineAndCharacterOfPosition(fault.start ?? 0);
  const message = `${path}:${line + 1}:${character + 1}: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`;
  return throwing(message) + emptyExports(outputText);
}

function wrapJson(path: string, text: string): string {
  try {
    return moduleOfJson(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    return `${throwing(`${path}: ${reasonOf(error)}`)} export default undefined;`;
  }
}

/** The file that an import of `path` means. "a.js" and "a" may stand for a.ts, and "a.json.js" for a.json. */
export async function findScript(folder: Folder, path: string): Promise<string | undefined> {
  const stem = path.replace(/\.js$/, '');
  for (const candidate of [path, `${stem}.ts`])
    if (await folder.findFile(candidate)) return /\.(m?js|ts)$/i.test(candidate) ? candidate : undefined;
  return path.endsWith('.json.js') && (await folder.findFile(stem)) ? stem : undefined;
}

/** That script, as JavaScript. */
export async function readScript(folder: Folder, named: string): Promise<Script | undefined> {
  const path = await findScript(folder, named);
  if (path === undefined) return undefined;
  const [text] = await Promise.all([readFile(await folder.resolve(path), 'utf8'), init()]);
  if (path.endsWith('.json')) return { path, source: wrapJson(path, text) };
  return { path, source: path.endsWith('.ts') ? await compile(folder, path, text) : text };
}
