import { existsSync, realpathSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { zipSync } from 'fflate';
import { engineFor, withOneEngine } from '../bridge/engines.js';
import type { GameOptions } from '../index.js';
import { isAseprite } from '../runtime/assets/foreign-atlases.js';
import { isTiledWorld, listingOf } from '../runtime/assets/world-paths.js';
import { importsOf } from '../tooling/script-imports.js';
import { checkGame } from './build-checks.js';
import { exitCodes, type Command } from './command.js';
import { entryOf, importOptions } from './entry.js';
import { isEditorScript, isRemote, isScript, pathNamedBy, pointAtEngine } from './imports.js';
import { editorEngineFile, engineFolder, inDist, netPath } from './package.js';
import { builtPage, editorPage } from './pages.js';
import { Scripts } from './scripts.js';
import { Folder, isBuildOutput } from './server/folder.js';
import { packSprite, withoutUnusedSprites } from './sprite-packing.js';

type Files = Map<string, Buffer>;

/** Lists the files of a build, so that the next one removes those and no others. */
const manifest = `${engineFolder}/files.txt`;

/** Test scripts, npm's and TypeScript's files, the schemas, an earlier zip, and what only a drawing program reads. */
const notShipped =
  /\.(test|spec)\.m?js$|^(package(-lock)?\.json|[jt]sconfig\.json|README\.md|[^/]*\.zip)$|\.(schema\.json|ts|psd|xcf|kra|tiled-session)$/i;

/** A folder of tests is at the top or has scripts. Any other, such as levels/test, is content. */
function pathsToShip(paths: readonly string[]): string[] {
  const testFolderOf = (path: string): string | undefined =>
    /^(.*?\/)??(tests?|__tests__)\//i.exec(path)?.[0];
  const scripted = new Set(paths.filter((path) => /\.(m?js|ts)$/i.test(path)).map(testFolderOf));
  return paths.filter((path) => {
    const folder = testFolderOf(path);
    const isTest = folder !== undefined && (scripted.has(folder) || /^[^/]*\/$|__\/$/.test(folder));
    return !isTest && !notShipped.test(path);
  });
}

async function readFromDist(path: string): Promise<Buffer> {
  const bytes = await readFile(inDist(path));
  // The source maps are not shipped.
  return path.endsWith('.js')
    ? Buffer.from(bytes.toString().replace(/\n\/\/# sourceMappingURL=.*\n?$/, '\n'))
    : bytes;
}

/**
 * Bundles of dist/, with the scripts that they name at any depth, some to be fetched only on demand. A build has one
 * engine for players, as orrery.wasm, so the scripts are pointed at that whichever they would choose.
 */
async function engineFiles(entries: readonly string[]): Promise<Files> {
  const files: Files = new Map();
  const names = new Set(entries);
  for (const name of names) {
    const bytes = await readFromDist(name);
    const script = isScript(name) ? withOneEngine(bytes.toString(), 'orrery.wasm') : undefined;
    files.set(`${engineFolder}/${name}`, script === undefined ? bytes : Buffer.from(script));
    for (const [named] of script?.matchAll(/(?<=["'`]\.\/)[\w./-]+\.js(?=["'`])/g) ?? [])
      if (existsSync(inDist(named))) names.add(named);
  }
  return files;
}

async function editorFiles(folder: Folder, game: Files): Promise<Files> {
  const page = await editorPage(folder, undefined, [...game.keys()]);
  const files = await engineFiles(['orrery-mods.js', 'orrery-dev.js', editorEngineFile]);
  for (const { path } of await new Folder(inDist('editor')).listAll())
    if (!path.endsWith('.map')) files.set(`editor/${path}`, await readFromDist(`editor/${path}`));
  const sizes = Object.fromEntries([...game].map(([path, bytes]) => [path, bytes.length]));
  return files
    .set('editor/index.html', Buffer.from(page))
    .set('editor/files.json', Buffer.from(JSON.stringify(sizes)));
}

/** A file that does not import the engine is shipped byte for byte. */
async function shipped(path: string, bytes: Buffer): Promise<Buffer> {
  if (!isScript(path)) return bytes;
  const source = bytes.toString();
  const pointed = await pointAtEngine(source, path);
  return pointed === source ? bytes : Buffer.from(pointed);
}

async function hasRemoteImport(game: Files): Promise<boolean> {
  const scripts = [...game].filter(([path]) => isScript(path));
  const imports = await Promise.all(scripts.map(([, bytes]) => importsOf(bytes.toString())));
  return imports.flat().some(({ specifier }) => isRemote(specifier));
}

/** The scripts have been pointed at the engine by now. A page's inline script still names the package. */
async function importsNet(files: Files, ownPage: string): Promise<boolean> {
  for (const [path, bytes] of files) {
    const imports = isScript(path) ? await importsOf(bytes.toString()) : [];
    if (imports.some(({ specifier }) => pathNamedBy(specifier, path) === netPath)) return true;
  }
  return /\b(from|import)\s*\(?\s*["'`]orrery2d\/net["'`]/.test(ownPage);
}

async function withoutEditorScripts(folder: Folder, paths: readonly string[]): Promise<string[]> {
  const kept: string[] = [];
  for (const path of paths) if (!(await isEditorScript(join(folder.root, path)))) kept.push(path);
  return kept;
}

/** The game's editor.js, and its plug-ins' editor modules. */
function editorModules({ plugins }: GameOptions): string[] {
  return ['./editor.js', ...(plugins ?? []).flatMap(({ editor }) => editor ?? [])];
}

async function assemble(folder: Folder, paths: readonly string[], hasEditor: boolean): Promise<Files> {
  // Under --no-check, game.js may not run in Node. It then gets the engine that has every module.
  const options = await importOptions(join(folder.root, 'game.js')).catch((): GameOptions => ({}));
  const game: Files = new Map();
  const modules = await new Scripts(folder).readAll([
    './game.js',
    ...(hasEditor ? editorModules(options) : []),
  ]);
  for (const path of paths) {
    const bytes = await readFile(join(folder.root, path));
    if (isAseprite(path)) {
      for (const each of packSprite(path, bytes)) game.set(...each);
      continue;
    }
    if (isTiledWorld(path)) game.set(listingOf(path), Buffer.from(await folder.namesBeside(path)));
    const source = modules.get(path);
    game.set(
      path,
      await shipped(path, source === undefined || source === bytes.toString() ? bytes : Buffer.from(source)),
    );
  }
  game.delete('index.html');
  const ours = new Map([
    ...(await engineFiles(['orrery.js', 'NOTICES.txt'])),
    [`${engineFolder}/orrery.wasm`, await readFromDist(engineFor(options.modules).file)],
    ...(hasEditor ? await editorFiles(folder, game) : []),
  ]);
  // Those files have been packed, and a mod cannot hold one.
  ours.delete(`${engineFolder}/orrery-aseprite.js`);
  const page = await builtPage(folder, paths, {
    isModdable: hasEditor,
    importsFromAfar: await hasRemoteImport(game),
  });
  const ofPackages = [...modules].filter(([path]) => path.startsWith(`${engineFolder}/`));
  const authors = new Map(game);
  for (const [path, text] of [...page, ...ofPackages]) {
    const bytes = await shipped(path, Buffer.from(text));
    for (const files of [ours, authors]) files.set(path, bytes);
  }
  if (await importsNet(authors, page.get('index.html') ?? ''))
    ours.set(netPath, await readFromDist('net.js'));
  const clash = paths.find((path) => game.has(path) && ours.has(path));
  if (clash) throw new Error(`The build needs the name "${clash}" for a file of its own. Rename the game's.`);
  const files = new Map([...ours, ...game]);
  return files.set(manifest, Buffer.from([...files.keys()].join('\n')));
}

/** Files there are written over, so the folder must be empty or an earlier build. */
async function checkTarget(target: string, root: string): Promise<void> {
  if (!existsSync(target)) return;
  const names = await readdir(target).catch(() => undefined);
  const holdsGame = (root + sep).startsWith(realpathSync(target) + sep);
  if (!holdsGame && (names?.length === 0 || isBuildOutput(target))) return;
  const shown = relative('.', target) || '.';
  throw new Error(`"${shown}" holds files that are not an earlier build's. Choose another folder with -o.`);
}

/** What the author has put beside it, such as the CNAME and .git of a branch for GitHub Pages, stays. */
async function removeEarlierBuild(target: string): Promise<void> {
  const listed = new Set((await readFile(join(target, manifest), 'utf8').catch(() => '')).split('\n'));
  const removeIn = async (folder: string): Promise<void> => {
    const entries = await readdir(join(target, folder), { withFileTypes: true });
    for (const entry of entries) {
      const path = folder + entry.name;
      if (entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) await removeIn(`${path}/`);
      else if (listed.has(path)) await rm(join(target, path));
    }
    const isEmptied = entries.length > 0 && (await readdir(join(target, folder))).length === 0;
    if (folder !== '' && isEmptied) await rmdir(join(target, folder));
  };
  await rm(join(target, engineFolder), { recursive: true, force: true });
  await removeIn('');
}

async function write(target: string, files: Files): Promise<void> {
  await mkdir(target, { recursive: true });
  await removeEarlierBuild(target);
  for (const [path, bytes] of files) {
    await mkdir(dirname(join(target, path)), { recursive: true });
    await writeFile(join(target, path), bytes);
  }
}

const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1000).toLocaleString('en')} kB`;

export const build: Command = {
  usage: '[DIR] [-o FOLDER] [--zip] [--editor] [--no-check]',
  summary: 'Checks a game, and writes a static folder that runs from any path of any web server.',
  help: [
    '-o, --output FOLDER   By default dist, beside game.js.',
    "--zip                 Also writes the game's folder's NAME.zip beside that, ready for itch.io.",
    '--editor              Ships the editor too, at editor/. Players keep their edits in the browser.',
    '--no-check            For a game whose setup cannot run in Node.',
  ],
  options: {
    output: { type: 'string', short: 'o' },
    zip: { type: 'boolean' },
    editor: { type: 'boolean' },
    'no-check': { type: 'boolean' },
  },

  async run(folders, { output: chosen, zip, editor, 'no-check': skipsChecks }, output) {
    const entry = entryOf(folders);
    if (entry.endsWith('.ts'))
      throw new Error(
        `${relative('.', entry)} needs a bundler, and this command has none. In a game from the vite template, ` +
          'npm run build checks the content and writes dist/.',
      );
    const folder = new Folder(dirname(entry));
    const target = typeof chosen === 'string' ? resolve(chosen) : join(folder.root, 'dist');
    await checkTarget(target, folder.root);
    const all = (await folder.listAll()).map(({ path }) => path);
    const content = await withoutUnusedSprites(folder.root, pathsToShip(all));
    const paths = editor ? content : await withoutEditorScripts(folder, content);
    if (!skipsChecks && !(await checkGame(folder.root, paths, output))) {
      output.error('Nothing was written.');
      return exitCodes.failed;
    }
    const files = await assemble(folder, paths, editor === true);
    await write(target, files);
    const size = [...files.values()].reduce((sum, { length }) => sum + length, 0);
    output.out(`Wrote ${relative('.', target)} (${files.size} files, ${kilobytes(size)})`);
    if (zip) {
      const [file, bytes] = [
        join(dirname(target), `${basename(folder.root)}.zip`),
        zipSync(Object.fromEntries(files)),
      ];
      await writeFile(file, bytes);
      output.out(`Wrote ${relative('.', file)} (${kilobytes(bytes.length)})`);
    }
    return exitCodes.fine;
  },
};
