import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { isProgram, which } from '../support/process.js';
import { startService } from '../support/service.js';
import type { Driver } from './driver.js';

/** It must show our page alone, and ask the network for nothing. */
const preferences = {
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'toolkit.telemetry.enabled': false,
};

export function findFirefox(): string | undefined {
  const usual = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:/Program Files/Mozilla Firefox/firefox.exe',
  ];
  return which(['firefox', 'firefox-esr']) ?? usual.find(isProgram);
}

interface Reply {
  readonly id?: number;
  readonly result?: unknown;
  readonly error?: string;
  readonly message?: string;
}

/** Gives a function that sends a command of WebDriver BiDi, and waits for its result. */
async function connect(url: string) {
  const socket = new WebSocket(url);
  const waiting = new Map<number | undefined, (reply: Reply) => void>();
  socket.on('message', (data: Buffer) => {
    const reply = JSON.parse(String(data)) as Reply;
    waiting.get(reply.id)?.(reply);
  });
  socket.on('close', () => waiting.forEach((answer) => answer({ error: 'It has ended.' })));
  await once(socket, 'open');
  return async (method: string, params: object): Promise<unknown> => {
    const { result, error, message } = await new Promise<Reply>((resolve, reject) => {
      const id = waiting.size;
      waiting.set(id, resolve);
      socket.send(JSON.stringify({ id, method, params }), (failure) => failure && reject(failure));
    });
    if (error) throw new Error(`In Firefox, ${method}: ${error} ${message ?? ''}`);
    return result;
  };
}

/** Starts a headless Firefox that keeps all its files in the empty folder `home`. */
export async function launchFirefox(program: string, home: string): Promise<Driver> {
  const lines = Object.entries(preferences).map(
    ([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});`,
  );
  await writeFile(join(home, 'user.js'), lines.join('\n'));
  const command = [program, '--headless', '--no-remote', '--profile', home, '--remote-debugging-port=0'];
  const firefox = await startService(command, /(?<=BiDi listening on )ws:\S+(?=\s)/, { HOME: home });
  try {
    const send = await connect(`${firefox.url}/session`);
    await send('session.new', { capabilities: {} });
    const { context } = (await send('browsingContext.create', { type: 'tab' })) as { context: string };
    return {
      visit: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
      act: (actions) => send('input.performActions', { context, actions }),
      async evaluate(expression) {
        const outcome = await send('script.evaluate', {
          expression,
          target: { context },
          awaitPromise: true,
        });
        const { result } = outcome as { result?: { value: string } };
        if (!result) throw new Error(`In Firefox: ${JSON.stringify(outcome)}`);
        return result.value;
      },
      close: () => firefox.kill('SIGTERM'),
    };
  } catch (error) {
    await firefox.kill();
    throw error;
  }
}
