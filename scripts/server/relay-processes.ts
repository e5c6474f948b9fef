// Starts relays and Redis on loopback, for the tests and the benchmark.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure } from '../support/failure.js';
import { root } from '../support/paths.js';
import { ensureRedis } from '../toolchain/redis.js';

export interface Service {
  readonly url: string;
  readonly pid: number;
  /** Ends it, by default with no chance to tidy up, and gives its exit code. */
  readonly kill: (signal?: NodeJS.Signals) => Promise<number | null>;
}

/** Waits for the output that `ready` matches, and gives that as `url`. */
async function start([program = '', ...args]: string[], ready: RegExp): Promise<Service> {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const killNow = () => child.kill('SIGKILL');
  process.once('exit', killNow);
  const exited = once(child, 'close').finally(() => process.off('exit', killNow));
  let [out, errors] = ['', ''];
  child.stderr.on('data', (text) => (errors += String(text)));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const found = ready.exec((out += String(text)));
      if (found) resolve(found[0]);
    });
    exited.then(() => reject(new Failure(`${program} ended:\n${out}${errors}`)), reject);
  });
  const kill = async (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    await exited;
    return child.exitCode;
  };
  return { url, pid: child.pid ?? 0, kill };
}

/** Runs the built `orrery2d relay`, on any free port unless `args` has one. `launcher` is a command to run it with. */
export function launchRelay(args: string[] = [], launcher: string[] = []): Promise<Service> {
  const command = [process.execPath, join(root, 'dist/cli.js'), 'relay', '--port', '0'];
  return start([...launcher, ...command, ...args], /^ws:\S+(?=\n)/);
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A Redis that saves nothing. */
export async function launchRedis(port?: number, launcher: string[] = []): Promise<Service> {
  const command = [...launcher, await ensureRedis(), '--bind', '127.0.0.1', '--save', '', '--dir', tmpdir()];
  // A file of that name would be loaded.
  command.push('--dbfilename', `orrery-${process.pid}.rdb`);
  for (;;) {
    const chosen = port ?? (await freePort());
    try {
      const service = await start([...command, '--port', String(chosen)], /ready to accept/i);
      return { ...service, url: `redis://127.0.0.1:${chosen}` };
    } catch (error) {
      // Another process may have taken the port meanwhile.
      if (port !== undefined || !String(error).includes('already in use')) throw error;
    }
  }
}
