import { EngineError, formatPlace, reasonOf } from '../../bridge/errors.js';
import type { Fault } from '../../formats/fault.js';
import { readers } from '../../formats/readers.js';

type Reader<Name extends keyof typeof readers> = Awaited<ReturnType<(typeof readers)[Name]>>;

/** `file` is the one that needs it. */
export async function loadReader<Name extends keyof typeof readers>(
  name: Name,
  file: string,
): Promise<Reader<Name>> {
  const reader = await readers[name]().catch((cause: unknown) => {
    const message = `"${file}" needs ${name}, which belongs beside orrery.js: ${reasonOf(cause)}.`;
    throw new EngineError('LOAD_FAILED', message, { file, cause });
  });
  return reader as Reader<Name>;
}

/** Uses a reader, and gives what it throws the file's name. */
export async function withReader<Name extends keyof typeof readers, T>(
  name: Name,
  file: string,
  read: (reader: Reader<Name>) => T,
): Promise<T> {
  const reader = await loadReader(name, file);
  try {
    return read(reader);
  } catch (cause) {
    const { code, line, message } = cause as Partial<Fault>;
    if (cause instanceof EngineError || code === undefined) throw cause;
    const place = line === undefined ? { file } : { file, line, column: 1 };
    throw new EngineError(code, `${formatPlace(place)}: ${String(message)}`, place);
  }
}
