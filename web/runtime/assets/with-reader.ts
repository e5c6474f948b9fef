import { EngineError, reasonOf } from '../../bridge/errors.js';
import type { Fault } from '../../formats/fault.js';
import { readers } from '../../formats/readers.js';

type Reader<Name extends keyof typeof readers> = Awaited<ReturnType<(typeof readers)[Name]>>;

/** Fetches a reader, and gives what it throws the file's name. */
export async function withReader<Name extends keyof typeof readers, T>(
  name: Name,
  file: string,
  read: (reader: Reader<Name>) => T,
): Promise<T> {
  const reader = await readers[name]().catch((cause: unknown) => {
    const message = `"${file}" needs ${name}, which belongs beside orrery.js: ${reasonOf(cause)}.`;
    throw new EngineError('LOAD_FAILED', message, { file, cause });
  });
  try {
    return read(reader as Reader<Name>);
  } catch (cause) {
    const { code, line, message } = cause as Partial<Fault>;
    if (cause instanceof EngineError || code === undefined) throw cause;
    const place = line === undefined ? {} : { line, column: 1 };
    throw new EngineError(
      code,
      `${file}${line === undefined ? '' : `:${String(line)}:1`}: ${String(message)}`,
      { file, ...place },
    );
  }
}
