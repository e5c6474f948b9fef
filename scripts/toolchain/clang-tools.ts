import { join } from 'node:path';
import { Failure, firstThatWorks } from '../support/failure.js';
import { run, which } from '../support/process.js';
import { condaEnvironment, unixRoot } from './conda.js';

/** Formatting and findings change from one major version to the next. Before 22, clang-tidy checked system headers too. */
const version = 22;

type Tool = 'clang-format' | 'clang-tidy';

async function fromPath(tool: Tool): Promise<string> {
  const program = which([`${tool}-${version}`, tool]);
  if (!program) throw new Failure('there is none');
  const found = /version (\d+)/.exec(await run(program, ['--version'], { quiet: true }))?.[1];
  if (Number(found) !== version) throw new Failure(`it is version ${found ?? 'unknown'}`);
  return program;
}

async function fromConda(tool: Tool): Promise<string> {
  // clang brings the built-in headers that clang-tidy needs.
  const prefix = await condaEnvironment(`clang-tools-${version}`, [
    `clang-tools=${version}`,
    `clang=${version}`,
  ]);
  return join(unixRoot(prefix), 'bin', tool);
}

export function ensureClangTool(tool: Tool): Promise<string> {
  return firstThatWorks(
    `find or install ${tool} ${version}`,
    [
      ['PATH', () => fromPath(tool)],
      ['conda-forge', () => fromConda(tool)],
    ],
    `Install micromamba, or put the ${tool} of LLVM ${version} on PATH, and try again.`,
  );
}
