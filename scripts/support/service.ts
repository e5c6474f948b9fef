// Programs that run beside this one until they are stopped.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { Failure } from './failure.js';

export interface Service {
  readonly url: string;
  readonly pid: number;
  /** Ends it, by default with no chance to tidy up, and gives its exit code. */
  readonly kill: (signal?: NodeJS.Signals) => Promise<number | null>;
}

/** Waits until either of its outputs has what `ready` matches, and gives that as `url`. `env` is added to ours. */
export async function startService(
  [program = '', ...args]: string[],
  ready: RegExp,
  env?: NodeJS.ProcessEnv,
): Promise<Service> {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], env: { ...process.env, ...env } });
  const killNow = () => child.kill('SIGKILL');
  process.once('exit', killNow);
  const exited = once(child, 'close').finally(() => process.off('exit', killNow));
  const outputs = ['', ''];
  const url = await new Promise<string>((resolve, reject) => {
    [child.stdout, child.stderr].forEach((stream, index) => {
      stream.on('data', (text) => {
        const found = ready.exec((outputs[index] = `${outputs[index] ?? ''}${String(text)}`));
        if (found) resolve(found[0]);
      });
    });
    exited.then(() => reject(new Failure(`${program} ended:\n${outputs.join('')}`)), reject);
  });
  const kill = async (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    await exited;
    return child.exitCode;
  };
  return { url, pid: child.pid ?? 0, kill };
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
