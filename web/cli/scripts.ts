// A page cannot find an installed package. So each module of one that a game imports gets a path among the game's files.

import * as fs from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import enhancedResolve from 'enhanced-resolve';
import { parse } from 'es-module-lexer/minimal';
import { isPrivateName } from '../tooling/dev-server/protocol.js';
import { importsOf, isLocal, pluginEditorPath, specifierOfPluginEditor } from '../tooling/script-imports.js';
import { isRemote, isScript, pathNamedBy, specifierFor } from './imports.js';
import { engineFolder } from './package.js';
import { ownImportMap } from './pages.js';
import type { Folder } from './server/folder.js';
import { readScript } from './server/typescript.js';

const resolveForPage = enhancedResolve.create.sync({
  // The default remembers what it has read, and a package may be installed while the server runs.
  fileSystem: fs,
  conditionNames: ['browser', 'import'],
  mainFields: ['module', 'main'],
  extensions: ['.js', '.mjs'],
});

const packageNameIn = (specifier: string): string => /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? '';

/** The lexer must have been started, as `importsOf` does. */
function isCommonJs(source: string): boolean {
  const [imports, exports] = parse(source);
  return (
    exports.length === 0 &&
    imports.every(({ d: dynamicStart }) => dynamicStart >= 0) &&
    /\b(exports\b|require\()/.test(source)
  );
}

/** Such as "name@1.0.0/lib/a.js", which tells apart two versions and gives away nothing of this machine. */
function placeInPackage(file: string): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    const manifest = join(folder, 'package.json');
    if (!fs.existsSync(manifest)) continue;
    const { name, version = '0' } = JSON.parse(fs.readFileSync(manifest, 'utf8')) as Partial<
      Record<string, string>
    >;
    // One with no name only sets the type of a subfolder.
    if (name) return posix.join('/', `${name}@${version}`, ...relative(folder, file).split(sep));
  }
  return undefined;
}

/** The scripts of a game and of the packages that it imports. No other file of a package is ever given out. */
export class Scripts {
  readonly #folder: Folder;
  /** The real file for each path that an import of a package has been turned into. */
  readonly #packageFiles = new Map<string, string>();
  readonly #packageNames = new Set<string>();

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  /** The module at a path, with each import of a package turned into a relative path. */
  async read(path: string): Promise<string | undefined> {
    const file = this.#packageFiles.get(path);
    if (file !== undefined) {
      const source = await fs.promises.readFile(file, 'utf8').catch(() => undefined);
      return source && isScript(path) ? this.#pointAtPackages(source, path, file) : source;
    }
    const editor = specifierOfPluginEditor(path);
    if (editor !== undefined && !this.#packageNames.has(packageNameIn(editor))) return undefined;
    const source =
      editor === undefined
        ? (await readScript(this.#folder, path))?.source
        : `import ${JSON.stringify(editor)};\n`;
    return source && this.#pointAtPackages(source, path);
  }

  /** As `read`, for some modules and all that they import at any depth. Each is named as game.js would import it. */
  async readAll(entries: readonly string[]): Promise<Map<string, string>> {
    const modules = new Map<string, string>();
    for (const entry of entries) {
      const paths = new Set([isLocal(entry) ? pathNamedBy(entry, 'game.js') : pluginEditorPath(entry)]);
      for (const path of paths) {
        const source = modules.has(path) ? undefined : await this.read(path).catch(() => undefined);
        if (source === undefined) continue;
        modules.set(path, source);
        for (const { specifier } of await importsOf(source))
          if (isLocal(specifier)) paths.add(pathNamedBy(specifier, path));
      }
    }
    return modules;
  }

  /** The real file, if the path is that of a package's module. */
  fileOf(path: string): string | undefined {
    return this.#packageFiles.get(path);
  }

  async #pointAtPackages(source: string, path: string, packageFile?: string): Promise<string> {
    const imports = (await importsOf(source)).filter(({ specifier }) =>
      isLocal(specifier)
        ? packageFile !== undefined
        : !isRemote(specifier) && packageNameIn(specifier) !== 'orrery2d',
    );
    if (imports.length === 0) return source;
    const mapped = Object.keys(await ownImportMap(this.#folder));
    const folder = dirname(
      packageFile ?? join(this.#folder.root, specifierOfPluginEditor(path) ? 'game.js' : path),
    );
    return imports.reduceRight((text, { specifier, end }) => {
      const isMapped = mapped.some((key) =>
        key.endsWith('/') ? specifier.startsWith(key) : specifier === key,
      );
      const target = isMapped ? undefined : this.#pathFor(specifier, folder);
      if (target === undefined) return text;
      return text.slice(0, end - specifier.length) + specifierFor(target, path) + text.slice(end);
    }, source);
  }

  /** None for what is not installed, or could not run in a page. */
  #pathFor(specifier: string, folder: string): string | undefined {
    let file, place;
    try {
      file = resolveForPage(folder, specifier);
      if (!file || !(isScript(file) || file.endsWith('.json'))) return undefined;
      if (isScript(file) && !isLocal(specifier) && isCommonJs(fs.readFileSync(file, 'utf8')))
        return undefined;
      place = placeInPackage(file);
    } catch {
      return undefined;
    }
    if (!isLocal(specifier)) this.#packageNames.add(packageNameIn(specifier));
    // A package may be a link to a folder of the game's own.
    const own = relative(this.#folder.root, file);
    if (!isAbsolute(own) && !own.split(sep).some(isPrivateName)) return own.replaceAll(sep, '/');
    if (place === undefined) return undefined;
    const path = `${engineFolder}/packages${place}`;
    this.#packageFiles.set(path, file);
    return path;
  }
}
