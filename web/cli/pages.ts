import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { reasonOf } from '../bridge/errors.js';
import { isTiledProject } from '../modules/maps/tiled-projects.js';
import { metaNames } from '../tooling/dev-server/protocol.js';
import { engineFolder, enginePath, inDist, netPath } from './package.js';
import type { Folder } from './server/folder.js';

interface Additions {
  readonly meta: Partial<Record<keyof typeof metaNames, string | undefined>>;
  readonly imports?: Record<string, string> | undefined;
  /** A module that runs before the page's own. */
  readonly script?: string | undefined;
}

const importMap = /<script\s[^>]*type=["']?importmap\b[^>]*>(.*?)<\/script>\s*/is;
const inlineScript = /<script(?![^>]*\ssrc\s*=)[\s>]/i;
const remoteScript = /<script[^>]*\ssrc\s*=\s*["']?(https?:)?\/\//i;

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function parseImportMap(text: string): { imports?: object } {
  try {
    return Object(JSON.parse(text)) as object;
  } catch (cause) {
    throw new Error(`The import map in index.html is not JSON: ${reasonOf(cause)}`, { cause });
  }
}

/** An import map must come before any module, and Firefox allows only one, so the page's own is merged into ours. */
function addToHead(page: string, { meta, imports, script }: Additions): string {
  const own = parseImportMap(importMap.exec(page)?.[1] ?? '{}');
  const map = JSON.stringify({ ...own, imports: { ...own.imports, ...imports } }).replaceAll('<', '\\u003c');
  const tags = Object.entries<string | undefined>(meta).flatMap(([key, value]) =>
    value === undefined
      ? []
      : `<meta name="${metaNames[key as keyof typeof meta]}" content="${escapeHtml(value)}" />`,
  );
  if (imports) tags.push(`<script type="importmap">${map}</script>`);
  if (script) tags.push(`<script type="module" src="${script}"></script>`);
  const rest = page.replace(importMap, '');
  // The character set counts only if it is near the start.
  const anchors = [/<meta\s+charset[^>]*>/i, /<head(\s[^>]*)?>/i, /<!doctype[^>]*>/i, /^/];
  const anchor = anchors.find((each) => each.test(rest)) ?? /^/;
  return rest.replace(anchor, (found) => [found, ...tags].join('\n    '));
}

/** The game's own page. Beside a game.ts, an index.html is the bundler's. */
async function ownPage(folder: Folder): Promise<string | undefined> {
  const file = (await folder.findFile('game.js')) && (await folder.findFile('index.html'));
  return file && readFile(file, 'utf8');
}

/** What the import map of the game's own page gives an address, if it has one. */
export async function ownImportMap(folder: Folder): Promise<object> {
  return parseImportMap(importMap.exec((await ownPage(folder)) ?? '')?.[1] ?? '{}').imports ?? {};
}

/** A page cannot list folders, so it is told where the game's Tiled projects are. `root` leads from it to the game. */
async function tiledProjectsIn(folder: Folder, shipped?: readonly string[], root = './'): Promise<string> {
  const paths = shipped ?? (await folder.listAll()).map(({ path }) => path);
  const addressOf = (path: string): string => root + path.split('/').map(encodeURIComponent).join('/');
  return JSON.stringify(paths.filter(isTiledProject).map(addressOf));
}

async function readyPage(folder: Folder): Promise<string> {
  return (await readFile(inDist('shell.html'), 'utf8'))
    .replace(/<!--.*?-->\n/s, '')
    .replace(importMap, '')
    .replace(/(?<=<title>).*(?=<\/title>)/, () => escapeHtml(basename(folder.root)));
}

export async function devPage(folder: Folder, token: string): Promise<string> {
  const engine = `./${engineFolder}/orrery-dev.js`;
  const page = (await ownPage(folder)) ?? (await readyPage(folder));
  const imports = { orrery2d: engine, 'orrery2d/net': `./${engineFolder}/net-dev.js` };
  const meta = {
    token,
    name: basename(folder.root),
    id: folder.id,
    tiledProjects: await tiledProjectsIn(folder),
  };
  return addToHead(page, { meta, imports, script: engine });
}

/** For players/index.html, a level below the game. */
export async function playersPage(folder: Folder): Promise<string> {
  const name = escapeHtml(basename(folder.root));
  return (await readFile(inDist('players.html'), 'utf8'))
    .replace('<title>', () => `<title>${name}: `)
    .replace(/(?<=<h1>).*(?=<\/h1>)/, () => name);
}

/** Moves into `files` all of the ready page that a Content-Security-Policy of 'self' would refuse. */
function withNothingInline(page: string, files: Map<string, string>): string {
  const addressOf = (name: string, text: string): string => {
    files.set(`${engineFolder}/${name}`, text);
    return `./${engineFolder}/${name}`;
  };
  return page
    .replace('data:,', () => addressOf('icon.svg', '<svg xmlns="http://www.w3.org/2000/svg"/>'))
    .replace(
      /<style>(.*?)<\/style>/s,
      (_, rules: string) => `<link rel="stylesheet" href="${addressOf('page.css', rules)}" />`,
    )
    .replace(
      /<script type="module">(.*?)<\/script>/s,
      (_, code: string) => `<script type="module" src="${addressOf('page.js', code)}"></script>`,
    );
}

/**
 * The index.html of a built game, and the files that only it needs. `isModdable` has it apply a player's edits. It has
 * an import map, which is inline code, only for scripts that the build cannot point at the engine itself: its own inline
 * ones, and with `importsFromAfar` those of other sites.
 */
export async function builtPage(
  folder: Folder,
  shipped: readonly string[],
  { isModdable, importsFromAfar }: { isModdable: boolean; importsFromAfar: boolean },
): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  const page = (await ownPage(folder)) ?? withNothingInline(await readyPage(folder), files);
  const needsMap = importsFromAfar || inlineScript.test(page) || remoteScript.test(page);
  const imports = needsMap ? { orrery2d: `./${enginePath}`, 'orrery2d/net': `./${netPath}` } : undefined;
  const script = isModdable ? `./${engineFolder}/orrery-mods.js` : undefined;
  const meta = {
    name: isModdable ? basename(folder.root) : undefined,
    tiledProjects: await tiledProjectsIn(folder, shipped),
  };
  return files.set('index.html', addToHead(page, { meta, imports, script }));
}

/** For editor/index.html, a level below the game. */
export async function editorPage(
  folder: Folder,
  token?: string,
  shipped?: readonly string[],
): Promise<string> {
  const page = await readFile(inDist('editor/index.html'), 'utf8').catch((cause: unknown) => {
    throw new Error('This copy of orrery2d was built without its editor.', { cause });
  });
  // A built game's scripts name the engine by its path, and must get the editor's copy too.
  const engine = `../${engineFolder}/orrery-dev.js`;
  const imports = {
    orrery2d: engine,
    [`../${enginePath}`]: engine,
    'orrery2d/editor': './api.js',
    'orrery2d/net': `../${netPath}`,
  };
  const tiledProjects = await tiledProjectsIn(folder, shipped, '../');
  const meta = { root: '../', name: basename(folder.root), token, id: token && folder.id, tiledProjects };
  return addToHead(page, { meta, imports });
}
