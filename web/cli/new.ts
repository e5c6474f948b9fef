import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { exitCodes, UsageError, type Command } from './command.js';
import { inDist, packageRoot, readManifest } from './package.js';
import { Folder } from './server/folder.js';

interface Template {
  /** Where the art, the definitions and the scene go. */
  readonly contentFolder: string;
  readonly scripts: Readonly<Record<string, string>>;
  /** They get the versions that the engine is tested with. */
  readonly tools: readonly string[];
}

const templates = new Map<string, Template>([
  [
    'plain',
    {
      contentFolder: '',
      scripts: { start: 'orrery2d dev', build: 'orrery2d build', test: 'node --test' },
      tools: [],
    },
  ],
  [
    'vite',
    {
      contentFolder: 'public',
      scripts: {
        start: 'vite',
        edit: 'orrery2d dev',
        build: 'tsc && orrery2d check public --setup && vite build',
        test: 'vitest run',
      },
      tools: ['typescript', 'vite', 'vitest'],
    },
  ],
]);

function manifestFor(folderName: string, { scripts, tools }: Template): string {
  const versions = readManifest().devDependencies;
  const manifest = {
    name:
      folderName
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-|-$|^orrery2d$/g, '') || 'game',
    private: true,
    type: 'module',
    scripts,
    dependencies: { orrery2d: `file:${resolve(packageRoot).replaceAll(sep, '/')}` },
    devDependencies:
      tools.length > 0 ? Object.fromEntries(tools.map((tool) => [tool, versions[tool]])) : undefined,
  };
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

/** The vite template's game is the plain one, with its types and the place of its content spelled otherwise. */
async function gameInTypeScript(): Promise<string> {
  const assets = [
    '// For the editor and the tests. Vite serves public/ beside the page, so main.ts replaces this.',
    "assets: new URL(/* @vite-ignore */ 'public/', import.meta.url),",
  ];
  return (await readFile(inDist('templates/plain/game.js'), 'utf8'))
    .replace(/^.*@type.*/, "import type { GameOptions } from 'orrery2d';\n")
    .replace(/assets: .*/, assets.join('\n  '))
    .replace(/;\s*$/, ' satisfies GameOptions;\n');
}

async function filesOf(
  kind: string,
  template: Template,
  name: string,
): Promise<Map<string, string | Buffer>> {
  // npm would leave a .gitignore out of the package.
  const files = new Map<string, string | Buffer>([
    ['package.json', manifestFor(name, template)],
    ['.gitignore', '/dist\n/node_modules\n/*.zip\n'],
  ]);
  for (const [source, target] of [
    ['content', template.contentFolder],
    [kind, ''],
  ] as const) {
    const folder = new Folder(inDist('templates', source));
    for (const { path } of await folder.listAll()) {
      const bytes = await readFile(join(folder.root, path));
      const isNamed = bytes.includes('{{name}}');
      files.set(
        join(target, path),
        isNamed ? bytes.toString().replace('{{name}}', () => name.replace(/[<&]/g, '')) : bytes,
      );
    }
  }
  return kind === 'vite' ? files.set('game.ts', await gameInTypeScript()) : files;
}

async function checkUnused(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const names = await readdir(folder).catch(() => undefined);
  if (names?.every((name) => ['.git', '.DS_Store'].includes(name))) return;
  throw new Error(
    `"${folder}" is ${names ? 'not empty' : 'not a folder'}, and nothing is overwritten. Name a new folder.`,
  );
}

export const create: Command = {
  usage: 'DIR [--template plain|vite]',
  summary: 'Writes a small working game, with a test, in a new or empty folder.',
  help: [
    '-t, --template NAME   plain, the default, has no build step; vite has Vite, TypeScript and Vitest.',
  ],
  options: { template: { type: 'string', short: 't', default: 'plain' } },

  async run([folder, ...others], { template: kind }, output) {
    if (!folder || others.length > 0) throw new UsageError('Name one folder for the game.');
    const template = templates.get(String(kind));
    if (!template) throw new UsageError(`--template must be plain or vite, not "${String(kind)}".`);
    await checkUnused(folder);
    for (const [path, contents] of await filesOf(String(kind), template, basename(resolve(folder)))) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), contents, { flag: 'wx' });
    }
    // The link that npm makes for a file: dependency, so that the test and a text editor's completion work at once.
    await mkdir(join(folder, 'node_modules'));
    await symlink(resolve(packageRoot), join(folder, 'node_modules/orrery2d'), 'junction').catch(
      () => undefined,
    );
    const quoted = /^[\w./\\:-]+$/.test(folder) ? folder : `"${folder}"`;
    output.out(`Made a game in ${folder}. To play it:\n\n  cd ${quoted}\n  npm install\n  npm start`);
    return exitCodes.fine;
  },
};
