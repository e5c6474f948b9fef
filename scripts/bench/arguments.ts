import { parseArgs } from 'node:util';
import { Failure, messageOf } from '../support/failure.js';
import { contenderNames, scenes, type BenchScene } from './scenes.js';

const sceneNames = [...Object.keys(scenes), 'sweep'];
const usage = `Usage: npm run bench [-- [--rounds N] [--only NAME,...] [--profile] [SCENE ...]]
       npm run bench -- --write [--rounds N]
Scenes: ${sceneNames.join(', ')}
Names, or their beginnings: ${contenderNames.join(', ')}`;

const options = {
  rounds: { type: 'string', default: '4' },
  only: { type: 'string' },
  profile: { type: 'boolean', default: false },
  write: { type: 'boolean', default: false },
} as const;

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
  if (!Number.isInteger(rounds) || rounds < 1 || !isKnown) throw new Failure(usage);
  if (values.write && (positionals.length > 0 || values.only !== undefined || values.profile))
    throw new Failure('--write publishes one whole run, so it takes no scene, --only or --profile.');

  const names = positionals.length > 0 ? positionals : sceneNames;
  const chosen = names
    .flatMap((name) => scenes[name] ?? [])
    .map((scene): BenchScene => {
      const contenders = scene.contenders.filter((name) => beginnings.some((each) => matches(name, each)));
      return { ...scene, contenders };
    })
    .filter((scene) => scene.contenders.length > 0);
  return { ...values, rounds, chosen, sweeps: names.includes('sweep') };
}
