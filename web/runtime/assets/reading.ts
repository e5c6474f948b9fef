import type { Place } from '../../bridge/errors.js';
import { encode } from '../components/values.js';
import { decompress } from './decompression.js';
import { inOrder } from './load-failures.js';
import type { Need, Request } from './request.js';

/**
 * Runs one of the core's readers (see src/core/engine/reading.h) over the request's file. Wasm cannot wait, so each
 * round lists what the reader lacks, which is fetched side by side. `finish` runs while the read is still open. `text` stands in for
 * the file's own.
 */
export async function runReader<T>(
  request: Request,
  reader: string,
  options: unknown,
  finish: (result: unknown, read: number) => T | Promise<T>,
  text?: string,
): Promise<T> {
  const { runtime } = request;
  const { core, bridge } = runtime;
  const read = core.openRead(request.path, encode(runtime, options, `the options for "${request.path}"`));
  const trails = new Map<string | undefined, readonly Place[]>();
  const supply = async ({ path, type, askedAt }: Need): Promise<void> => {
    const trail = path === request.path ? [] : [askedAt, ...(trails.get(askedAt.file) ?? [])];
    trails.set(path, trail);
    const value = (path === request.path ? text : undefined) ?? (await request.load(path, type, trail));
    if (type === 'text') core.supplyText(read, path, new TextEncoder().encode(value as string));
  };
  // An infinite map has a job for each of its chunks, and each open stream takes memory, so they take turns.
  const decompressAll = async (jobs: Need[]): Promise<void> => {
    for (let job = jobs.pop(); job; job = jobs.pop()) {
      core.supplyText(read, job.path, await decompress(job.path, request.path));
    }
  };
  try {
    for (;;) {
      const { needs, result } = JSON.parse(core.continueRead(read, reader)) as {
        needs: Need[];
        result: unknown;
      };
      if (needs.length === 0) return await finish(result, read);
      const jobs = needs.filter(({ type }) => type === 'decompressed');
      const fetches = needs.filter(({ type }) => type !== 'decompressed').map(supply);
      await inOrder([...fetches, ...Array.from({ length: 8 }, () => decompressAll(jobs))]);
    }
  } finally {
    if (!bridge.hasEnded()) core.closeRead(read);
  }
}
