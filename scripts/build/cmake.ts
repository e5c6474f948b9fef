import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { withLock } from '../support/lock.js';
import { root, toolchainFolder } from '../support/paths.js';
import { run, which } from '../support/process.js';
import { ensureToolchain, type Toolchain } from '../toolchain/toolchain.js';

/** Each has its own folder under build/. */
export type Tree = 'quick' | 'release' | 'native' | 'fuzz';

export const folderOf = (tree: Tree) => join(root, 'build', tree);

function settingsOf(tree: Tree, toolchain: Toolchain): string[] {
  const settings: Record<string, string | undefined> = {
    CMAKE_MAKE_PROGRAM: toolchain.ninja,
    CMAKE_CXX_COMPILER_LAUNCHER: which('ccache'),
    ORRERY_FUZZ: tree === 'fuzz' ? 'ON' : undefined,
    ORRERY_RELEASE: tree === 'release' ? 'ON' : undefined,
  };
  if (tree === 'quick' || tree === 'release') {
    settings.CMAKE_TOOLCHAIN_FILE = join(toolchain.emscripten, 'cmake/Modules/Platform/Emscripten.cmake');
  } else {
    settings.CMAKE_CXX_COMPILER = toolchain.nativeCompiler;
  }
  for (const [name, folder] of Object.entries(toolchain.libraries)) {
    settings[`ORRERY_${name.toUpperCase()}_DIR`] = folder;
  }
  return Object.entries(settings).flatMap(([name, value]) =>
    value ? [`-D${name}=${value.replaceAll('\\', '/')}`] : [],
  );
}

function environmentOf(toolchain: Toolchain): NodeJS.ProcessEnv {
  return {
    ...toolchain.env,
    CCACHE_DIR: process.env.CCACHE_DIR ?? join(toolchainFolder(), 'ccache'),
    // With paths made relative, checkouts in different folders share their results.
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
    CCACHE_DEPEND: '1',
    CCACHE_PCH_EXTSUM: '1',
    CCACHE_SLOPPINESS: 'pch_defines,time_macros,include_file_mtime,include_file_ctime',
  };
}

async function configureIfNeeded(tree: Tree, toolchain: Toolchain): Promise<void> {
  const folder = folderOf(tree);
  const args = ['-S', root, '-B', folder, '-G', 'Ninja', ...settingsOf(tree, toolchain)];
  const record = join(folder, 'arguments.txt');
  if (existsSync(record) && (await readFile(record, 'utf8')) === args.join('\n')) return;
  console.log(`Configuring build/${tree}`);
  // CMake cannot change the compiler of an existing tree.
  await rm(folder, { recursive: true, force: true });
  await run(toolchain.cmake, args, { env: environmentOf(toolchain), quiet: true });
  await writeFile(record, args.join('\n'));
}

/** Sets up what is missing, and brings the targets of a build tree up to date. */
export async function buildTargets(tree: Tree, targets: string[]): Promise<void> {
  const toolchain = await ensureToolchain();
  await withLock(folderOf(tree), async () => {
    await configureIfNeeded(tree, toolchain);
    const args = ['-C', folderOf(tree), '-j', String(availableParallelism()), ...targets];
    await run(toolchain.ninja, ['-k', '20', ...args], { env: environmentOf(toolchain) });
  });
}
