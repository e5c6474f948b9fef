#!/usr/bin/env node
import { Console } from 'node:console';
import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { reasonOf } from '../bridge/errors.js';
import { build } from './build.js';
import { check } from './check.js';
import { exitCodes, UsageError, type Command, type Output } from './command.js';
import { dev } from './dev.js';
import { create } from './new.js';
import { relay } from './relay.js';
import { render } from './render.js';
import { replay } from './replay.js';
import { schemas } from './schemas.js';

export { serveGame } from './dev.js';
export { generate } from './schemas.js';

declare const __ORRERY_VERSION__: string;

const commands = new Map<string, Command>(
  Object.entries({ new: create, dev, build, check, render, replay, schemas, relay }),
);

function overview(): string {
  const lines = [...commands].map(([name, { usage, summary }]) => `  ${name} ${usage}\n      ${summary}`);
  const rest = 'orrery2d COMMAND --help describes its options, and orrery2d --version prints the version.';
  return `Usage: orrery2d COMMAND\n\n${lines.join('\n')}\n\n${rest}`;
}

function parse({ options }: Command, args: string[]): ReturnType<typeof parseArgs> {
  // parseArgs takes the "-32,0,…" of "--region -32,0,…" for another option.
  const joined = args.join('\0').replace(/(^|\0)(--\w+)\0(?=-\d)/g, '$1$2=');
  try {
    return parseArgs({
      args: args.length > 0 ? joined.split('\0') : [],
      options: { ...options, help: { type: 'boolean', short: 'h' } },
      allowPositionals: true,
    });
  } catch (error) {
    throw new UsageError(reasonOf(error).replace(/\. To specify a positional.*/s, '.'));
  }
}

/** Runs one command line, and gives its exit code. */
export async function run([name = '', ...args]: string[], output: Output): Promise<number> {
  if (['--help', '-h', 'help', '--version', '-v'].includes(name)) {
    output.out(name.includes('v') ? __ORRERY_VERSION__ : overview());
    return exitCodes.fine;
  }
  const command = commands.get(name);
  if (!command) {
    output.error(`${name && `There is no command "${name}".\n\n`}${overview()}`);
    return exitCodes.misused;
  }
  const usage = `Usage: orrery2d ${name} ${command.usage}`;
  try {
    const { positionals, values } = parse(command, args);
    if (!values.help) return await command.run(positionals, values, output);
    output.out(`${usage}\n\n${command.summary}\n\n${command.help.map((line) => `  ${line}`).join('\n')}`);
    return exitCodes.fine;
  } catch (error) {
    output.error(error instanceof UsageError ? `${error.message}\n${usage}` : reasonOf(error));
    return error instanceof UsageError ? exitCodes.misused : exitCodes.failed;
  }
}

const [, script = '', ...commandLine] = process.argv;
if (existsSync(script) && realpathSync(script) === fileURLToPath(import.meta.url)) {
  const output: Output = { out: console.log, error: console.error };
  // What a game logs must not mix with --json.
  globalThis.console = new Console(process.stderr);
  const code = await run(commandLine, output);
  // A game's code may have left timers behind.
  for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write('', done));
  process.exit(code);
}
