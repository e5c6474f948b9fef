import { readFileSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildTargets, folderOf } from '../build/cmake.js';
import { Failure, messageOf } from '../support/failure.js';
import { root } from '../support/paths.js';
import { run, which } from '../support/process.js';
import { ensureClangTool } from '../toolchain/clang-tools.js';
import { ensureToolchain } from '../toolchain/toolchain.js';

const filesPerBatch = 80;

/** Tests are read as wasm too: that needs no native headers, and has the 32-bit sizes that ship. */
async function compilerFlags(): Promise<string[]> {
  await buildTargets('release', ['lint_settings']);
  const settings = await readFile(join(folderOf('release'), 'lint.json'), 'utf8');
  const { includes, definitions } = JSON.parse(settings) as Record<'includes' | 'definitions', string[]>;
  const { emscripten, env } = await ensureToolchain();
  const cache = await run(which('em-config', [emscripten]) ?? 'em-config', ['CACHE'], { env, quiet: true });
  const sysroot = join(cache.trim(), 'sysroot');
  const isOurs = (folder: string) => join(folder).startsWith(join(root, 'src'));
  return [
    ...['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-iwithsysroot/include/compat'],
    ...['-std=c++20', '-msimd128', '-fno-rtti', `-I${join(root, 'tests/native')}`],
    ...includes.map((folder) => (isOurs(folder) ? `-I${folder}` : `-isystem${folder}`)),
    ...definitions.filter((name) => name !== 'NDEBUG').map((name) => `-D${name}`),
  ];
}

const textOf = (file: string) => readFileSync(join(root, file), 'utf8');

/** What a file declares at the margin of its unnamed namespaces. */
function privateNames(text: string): string[] {
  const blocks = text.match(/^namespace \{$.*?^\} {2}\/\/ namespace$/gms) ?? [];
  return blocks.flatMap((block) =>
    [...block.matchAll(/^(?:(?:struct|class|enum class) (\w+)|\w[^(={\n]*[ &*](\w+) ?[(={;])/gm)].map(
      ([, type, other]) => type ?? other ?? '',
    ),
  );
}

/** Batches in which no two files have the same private name. A header is checked through whatever includes it. */
export function planBatches(files: string[], read = textOf): string[][] {
  const texts = new Map(files.map((file) => [file, read(file)]));
  const included = [...texts.values()].flatMap((text) =>
    [...text.matchAll(/^#include "(.+)"/gm)].map(([, path]) => path),
  );
  const batches: { files: string[]; names: Set<string> }[] = [];
  for (const [file, text] of texts) {
    if (included.includes(file.replace(/^(src|tests\/native)\//, ''))) continue;
    // The core's calls and the tests shadow other names.
    const group = /^(src\/core\/calls|tests|src)/.exec(file)?.[0] ?? '';
    const names = privateNames(text);
    let batch = batches.find(
      (each) =>
        each.names.has(group) &&
        each.files.length < filesPerBatch &&
        !names.some((name) => each.names.has(name)),
    );
    if (!batch) batches.push((batch = { files: [], names: new Set([group]) }));
    batch.files.push(file);
    for (const name of names) batch.names.add(name);
  }
  return batches.map((batch) => batch.files).sort((a, b) => b.length - a.length);
}

/** Names may clash in ways that `planBatches` cannot see. This parts the files that clashed from the others. */
export function splitBatch(batch: string[], output: string): string[][] {
  const errors = output.split('\n').filter((line) => line.includes('[clang-diagnostic-error]'));
  if (errors.length === 0 || batch.length === 1) return [];
  const clashed = batch.filter((file) => errors.some((line) => line.includes(`${file}:`)));
  const isProgress = clashed.length > 0 && clashed.length < batch.length;
  const parted = isProgress ? clashed : batch.slice(batch.length / 2);
  return [batch.filter((file) => !parted.includes(file)), parted];
}

/** Nearly all of clang-tidy's time goes on the standard headers, so files are read in batches that share them. */
export async function clangTidy(files: string[]): Promise<void> {
  const program = await ensureClangTool('clang-tidy');
  const flags = await compilerFlags();
  const scratch = await mkdtemp(join(root, 'build/tidy-'));
  const findings = new Set<string>();
  const queue = planBatches(files);

  async function check(batch: string[], unit: string): Promise<void> {
    // Every fuzzer has the same entry.
    const includes = batch.map(
      (file, index) =>
        `#undef LLVMFuzzerTestOneInput\n#define LLVMFuzzerTestOneInput fuzz${index}\n#include "${join(root, file)}"  // NOLINT\n`,
    );
    await writeFile(unit, includes.join(''));
    const outputOf = (args: string[]) =>
      run(program, ['--quiet', ...args, unit, '--', ...flags], { quiet: true }).then(() => '', messageOf);
    // Parsing takes a fifth of the time that the checks do, so clashes are looked for first.
    const parts =
      batch.length > 1 ? splitBatch(batch, await outputOf(['--checks=-*,misc-definitions-in-headers'])) : [];
    queue.push(...parts);
    if (parts.length > 0) return;
    for (const finding of (await outputOf([])).split(/^(?=\S+: error: )/m))
      if (finding) findings.add(finding);
  }

  async function work(worker: number): Promise<void> {
    for (let batch; (batch = queue.shift());) await check(batch, join(scratch, `${worker}.cpp`));
  }
  await Promise.all(Array.from({ length: availableParallelism() }, (_, worker) => work(worker)));
  await rm(scratch, { recursive: true });
  if (findings.size > 0) throw new Failure([...findings].map((finding) => finding.trimEnd()).join('\n'));
}
