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

const namesAtMargin = (text: string): string[] =>
  [...text.matchAll(/^(?:(?:struct|class|enum class) (\w+)|\w[^(={\n]*[ &*](\w+) ?[(={;])/gm)].map(
    ([, type, other]) => type ?? other ?? '',
  );

/** What a file declares in its unnamed namespaces. */
const privateNames = (text: string): string[] =>
  text.match(/^namespace \{$.*?^\} {2}\/\/ namespace$/gms)?.flatMap(namesAtMargin) ?? [];

interface Batch {
  readonly group: string;
  readonly files: string[];
  readonly privateNames: Set<string>;
  /** Those of the headers that its files include, except where the file has one as a private name too. */
  readonly publicNames: Set<string>;
}

/**
 * Batches in which no file has a private name that another has too, or gets from a header. A header is checked through
 * whatever includes it.
 */
export function planBatches(files: string[], read = textOf): string[][] {
  const sources = new Map(
    files.map((file) => {
      const text = read(file);
      const includes = [...text.matchAll(/^#include "(.+)"/gm)].flatMap(([, path = '']) =>
        [`src/${path}`, `tests/native/${path}`].filter((each) => files.includes(each)),
      );
      return [file, { includes, own: privateNames(text), all: namesAtMargin(text) }];
    }),
  );
  const included = new Set([...sources.values()].flatMap(({ includes }) => includes));
  const batches: Batch[] = [];
  for (const [file, { includes, own }] of sources) {
    if (included.has(file)) continue;
    const headers = new Set(includes);
    for (const header of headers) for (const next of sources.get(header)?.includes ?? []) headers.add(next);
    const seen = [...headers]
      .flatMap((each) => sources.get(each)?.all ?? [])
      .filter((name) => !own.includes(name));
    // The core's calls and the tests shadow other names.
    const group = /^(src\/core\/calls|tests|src)/.exec(file)?.[0] ?? '';
    let batch = batches.find(
      (each) =>
        each.group === group &&
        each.files.length < filesPerBatch &&
        !own.some((name) => each.privateNames.has(name) || each.publicNames.has(name)) &&
        !seen.some((name) => each.privateNames.has(name)),
    );
    if (!batch) batches.push((batch = { group, files: [], privateNames: new Set(), publicNames: new Set() }));
    batch.files.push(file);
    for (const name of own) batch.privateNames.add(name);
    for (const name of seen) batch.publicNames.add(name);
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

/** Most of a file's time goes on parsing headers, so files are read in batches that share them. */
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
    const output = await run(program, ['--quiet', unit, '--', ...flags], { quiet: true }).then(
      () => '',
      messageOf,
    );
    const parts = splitBatch(batch, output);
    queue.push(...parts);
    if (parts.length > 0) return;
    for (const finding of output.split(/^(?=\S+: error: )/m)) if (finding) findings.add(finding);
  }

  async function work(worker: number): Promise<void> {
    for (let batch; (batch = queue.shift());) await check(batch, join(scratch, `${worker}.cpp`));
  }
  await Promise.all(Array.from({ length: availableParallelism() }, (_, worker) => work(worker)));
  await rm(scratch, { recursive: true });
  if (findings.size > 0) throw new Failure([...findings].map((finding) => finding.trimEnd()).join('\n'));
}
