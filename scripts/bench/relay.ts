// How long a relay takes to pass input on, alone and as one of two with Redis. It needs a build.
// Usage: node --import tsx scripts/bench/relay.ts [--rooms N] [--seconds N] [one|two]

import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchRedis, launchRelay } from '../server/relay-processes.js';
import type { Service } from '../support/service.js';
import { Failure } from '../support/failure.js';
import { run, which } from '../support/process.js';
import { Crowd } from './relay-crowd.js';

const { values, positionals } = parseArgs({
  options: { rooms: { type: 'string', default: '200' }, seconds: { type: 'string', default: '20' } },
  allowPositionals: true,
});
const [rooms, seconds] = [Number(values.rooms), Number(values.seconds)];
const warmUpSeconds = 3;

const cores = availableParallelism();
const taskset = cores > 1 ? which('taskset') : undefined;
/** The players have core 0. With fewer than four cores Redis shares theirs, and with two the relays share one. */
const onCore = (core: number): string[] =>
  taskset ? [taskset, '-c', String(Math.min(core, cores - 1))] : [];

const setUps: Record<string, [string, (services: Service[]) => Promise<void>] | undefined> = {
  one: ['One relay', async (services) => void services.push(await launchRelay(limits, onCore(1)))],
  two: [
    'Two relays and Redis',
    async (services) => {
      const redis = await launchRedis(undefined, onCore(cores > 3 ? 3 : 0));
      services.push(redis);
      for (const core of [1, 2])
        services.push(await launchRelay([...limits, '--redis', redis.url], onCore(core)));
    },
  ],
};
const limits = ['--max-per-address', String(2 * rooms), '--max-joins', String(rooms)];

/** Microseconds of processor time so far, which Linux gives in hundredths of a second. */
function timeOf({ pid }: Service): number {
  const file = `/proc/${pid}/stat`;
  const fields = existsSync(file) ? readFileSync(file, 'utf8').replace(/.*\) /, '').split(' ') : [];
  return (Number(fields[11]) + Number(fields[12])) * 10_000;
}

async function measure(services: Service[]): Promise<string[]> {
  const relays = services.filter(({ url }) => url.startsWith('ws'));
  const crowd = await Crowd.gather(
    relays.map(({ url }) => url),
    rooms,
  );
  try {
    await sleep(warmUpSeconds * 1000);
    const before = new Map(services.map((service) => [service, timeOf(service)]));
    const { delays, posts, bytesUp, bytesDown, messagesDown } = await crowd.record(seconds * 1000);
    const cost = (some: Service[]) =>
      some.reduce((sum, each) => sum + timeOf(each) - (before.get(each) ?? 0), 0) / posts;
    const redis = services.filter((service) => !relays.includes(service));
    const percentile = (share: number) => (delays[Math.floor(share * (delays.length - 1))] ?? NaN).toFixed(2);
    return [
      (posts / seconds).toFixed(0),
      ...[0.5, 0.99, 0.999].map(percentile),
      cost(relays).toFixed(1),
      redis.length > 0 ? cost(redis).toFixed(1) : '',
      (messagesDown / posts).toFixed(2),
      `${(bytesUp / posts).toFixed(0)}, ${(bytesDown / posts).toFixed(0)}`,
    ];
  } finally {
    crowd.close();
  }
}

const row = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

if (taskset) await run(taskset, ['-a', '-p', '-c', '0', String(process.pid)], { quiet: true });
const pinning = taskset ? 'each process pinned to one' : 'with nothing pinned';
console.log(
  `${rooms} rooms of two for ${seconds} s, on ${cores} cores of ${cpus()[0]?.model ?? '?'}, ${pinning}.\n`,
);
const costs = ['Relays, µs a post', 'Redis, µs a post', 'Messages out a post', 'Bytes a post in, out'];
row(['', 'Posts a second', 'Median, ms', 'p99, ms', 'p99.9, ms', ...costs]);
console.log(`|${'---|'.repeat(9)}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(setUps)) {
  const [title, start] = setUps[name] ?? [];
  if (!title || !start) throw new Failure(`There is no set-up "${name}". There are: one, two.`);
  const services: Service[] = [];
  try {
    await start(services);
    row([title, ...(await measure(services))]);
  } finally {
    await Promise.all(services.toReversed().map(({ kill }) => kill('SIGTERM')));
  }
}
