import { rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Failure, messageOf } from '../support/failure.js';
import { run, which } from '../support/process.js';

/** Saves `url` as `file`, giving up when the host is silent for `patience` milliseconds. */
export async function download(url: string, file: string, patience = 10_000): Promise<void> {
  const controller = new AbortController();
  const timer = setTimeout(() => {
    controller.abort(new Error(`no answer in ${patience / 1000} s`));
  }, patience);
  try {
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const chunks = [];
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      timer.refresh();
    }
    await writeFile(file, chunks);
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in the cause.
    throw new Failure(messageOf(error instanceof Error ? (error.cause ?? error) : error));
  } finally {
    clearTimeout(timer);
  }
}

/** Saves the archive of an npm package as `file`. npm knows which registry this machine uses. */
export async function downloadPackage(nameAndVersion: string, file: string): Promise<void> {
  const options = { cwd: dirname(file), quiet: true };
  // Within `npm pack --dry-run` or `--json`, those settings would be inherited.
  const flags = ['--silent', '--dry-run=false', '--json=false', '--pack-destination=.'];
  const name = await run(which('npm') ?? 'npm', ['pack', nameAndVersion, ...flags], options);
  await rename(join(dirname(file), name.trim()), file);
}
