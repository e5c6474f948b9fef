import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Failure, messageOf } from '../support/failure.js';
import { contenderNames, earlier, scenes, type BenchScene } from './scenes.js';

const sceneNames = [...Object.keys(scenes), 'sweep'];
const usage = `Usage: npm run bench [-- [--rounds N] [--only NAME,...] [--against FOLDER] [--profile] [SCENE ...]]
       npm run bench -- --write [--rounds N]
Scenes: ${sceneNames.join(', ')}
Names, or their beginnings: ${contenderNames.join(', ')}`;

const options = {
  rounds: { type: 'string', default: '4' },
  only: { type: 'string' },
  against: { type: 'string' },
  profile: { type: 'boolean', default: false },
  help: { type: 'boolean', default: false },
  write: { type: 'boolean', default: false },
} as const;

/** The `dist` of a checkout or of an installed package. */
function distIn(folder: string): string {
  // npm runs scripts in the checkout's root, and notes where the command was typed.
  const dist = resolve(process.env.INIT_CWD ?? '', folder, 'dist');
  if (existsSync(join(dist, 'orrery.js'))) return dist;
  throw new Failure(
    `--against needs a folder with a built Orrery, but there is no ${join(dist, 'orrery.js')}.`,
  );
}

export function readArguments(args: string[]) {
  let parsed;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new Failure(`${messageOf(error)}\n${usage}`);
  }
  const { values, positionals } = parsed;
  const rounds = Number(values.rounds);
  const beginnings = (values.only ?? '').toLowerCase().split(',');
  const matches = (name: string, beginning: string): boolean => name.toLowerCase().startsWith(beginning);
  const isKnown =
    positionals.every((name) => sceneNames.includes(name)) &&
    beginnings.every((beginning) => contenderNames.some((name) => matches(name, beginning)));
  if (values.help || !Number.isInteger(rounds) || rounds < 1 || !isKnown) throw new Failure(usage);
  if (values.write && (positionals.length > 0 || values.only || values.against || values.profile))
    throw new Failure(
      '--write publishes one whole run, so it takes no scene, --only, --against or --profile.',
    );
  const against = values.against === undefined ? undefined : distIn(values.against);

  const names = positionals.length > 0 ? positionals : sceneNames;
  const chosen = names
    .flatMap((name) => scenes[name] ?? [])
    .map((scene): BenchScene => {
      const contenders = scene.contenders.filter((name) => beginnings.some((each) => matches(name, each)));
      if (against && contenders.includes('Orrery')) contenders.splice(1, 0, earlier);
      return { ...scene, contenders };
    })
    .filter((scene) => scene.contenders.length > 0);
  return { ...values, against, rounds, chosen, sweeps: names.includes('sweep') };
}
