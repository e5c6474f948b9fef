// WebKitGTK has Safari's engine, without Apple's graphics and sound. It has no headless mode, so it gets a display of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { which } from '../support/process.js';
import { freePort, startService } from '../support/service.js';
import type { Driver } from './driver.js';

export const findWebKit = (): string | undefined => which('Xvfb') && which('WebKitWebDriver');

/** Sends a command of WebDriver. */
async function send(url: string, body?: object, method = 'POST'): Promise<unknown> {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = (await response.json()) as { value: unknown };
  if (!response.ok) throw new Error(`In WebKit, ${url}: ${JSON.stringify(value)}`);
  return value;
}

/** Starts a WebKit that keeps all its files in the empty folder `home`. */
export async function launchWebKit(program: string, home: string): Promise<Driver> {
  const screen = ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp'];
  const display = await startService(['Xvfb', ...screen], /^\d+(?=\n)/);
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${display.url}`, NO_AT_BRIDGE: '1' };
  const server = spawn(program, [`--port=${port}`, '--host=127.0.0.1'], { stdio: 'ignore', env });
  const exited = once(server, 'exit');
  async function stop(): Promise<void> {
    server.kill();
    await Promise.all([exited, display.kill('SIGTERM')]);
  }
  try {
    const url = `http://127.0.0.1:${port}`;
    // It prints nothing when it is ready.
    while (!(await send(`${url}/status`, undefined, 'GET').catch(() => server.exitCode ?? server.signalCode)))
      await sleep(20);
    const capabilities = { alwaysMatch: { timeouts: { script: 240_000 } } };
    const { sessionId } = (await send(`${url}/session`, { capabilities })) as { sessionId: string };
    const session = `${url}/session/${sessionId}`;
    return {
      visit: (page) => send(`${session}/url`, { url: page }),
      act: (actions) => send(`${session}/actions`, { actions }),
      evaluate: async (expression) =>
        (await send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] })) as string,
      close: () => send(session, undefined, 'DELETE').finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
