// Starts relays and Redis on loopback, for the tests and the benchmark.

import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../support/paths.js';
import { freePort, startService, type Service } from '../support/service.js';
import { ensureRedis } from '../toolchain/redis.js';

/** Runs the built `orrery2d relay`, on any free port unless `args` has one. `launcher` is a command to run it with. */
export function launchRelay(args: string[] = [], launcher: string[] = []): Promise<Service> {
  const command = [process.execPath, join(root, 'dist/cli.js'), 'relay', '--port', '0'];
  return startService([...launcher, ...command, ...args], /^ws:\S+(?=\n)/);
}

/** A Redis that saves nothing. */
export async function launchRedis(port?: number, launcher: string[] = []): Promise<Service> {
  const command = [...launcher, await ensureRedis(), '--bind', '127.0.0.1', '--save', '', '--dir', tmpdir()];
  // A file of that name would be loaded.
  command.push('--dbfilename', `orrery-${process.pid}.rdb`);
  for (;;) {
    const chosen = port ?? (await freePort());
    try {
      const service = await startService([...command, '--port', String(chosen)], /ready to accept/i);
      return { ...service, url: `redis://127.0.0.1:${chosen}` };
    } catch (error) {
      // Another process may have taken the port meanwhile.
      if (port !== undefined || !String(error).includes('already in use')) throw error;
    }
  }
}
