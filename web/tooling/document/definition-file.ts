// Checks a changed definition, and writes it into the text of its file.

import type { EngineError } from '../../bridge/errors.js';
import type { Runtime } from '../../runtime/runtime.js';
import { readDefinitions } from './inheritance.js';
import type { Target } from './overrides.js';
import { dataIn, isData, isSame, valueAt, type Data } from './records.js';
import { editRelaxedJson } from './relaxed-json.js';

/** A game cannot replace a definition, so all are tried again under names that end in this. */
const mark = '\u2060';

function withMarks(source: Data): Data {
  const marked = (name: unknown): unknown =>
    Array.isArray(name) ? name.map(marked) : typeof name === 'string' ? name + mark : name;
  const children = Object.entries(dataIn(source, 'children')).map(
    ([key, child]) => [key, isData(child) ? withMarks(child) : child] as const,
  );
  const [parent, family, definition] = [source.parent, source.family, source.definition].map(marked);
  return {
    ...source,
    parent,
    family,
    definition,
    children: isData(source.children) ? Object.fromEntries(children) : undefined,
  };
}

/** Throws if the game would refuse the definition, or any other on account of it. */
export function checkDefinition(runtime: Runtime, { name, file, source }: Target): void {
  const all = new Map(readDefinitions(runtime)).set(name, { file, source });
  const marked = [...all].map(([key, each]) => [key + mark, withMarks(each.source)] as const);
  try {
    runtime.core.tryDefinitions(JSON.stringify(Object.fromEntries(marked)), 'trial');
  } catch (cause) {
    const reason = (cause as EngineError).message.replace(/^trial[:\d]* /, '').replaceAll(mark, '');
    throw new Error(`${name} was not changed. ${reason}`, { cause });
  }
}

/** The file's text with the definition added or changed. `expected` is what the file should have for it until now. */
export function withDefinition(
  runtime: Runtime,
  text: string,
  { name, file, source }: Target,
  expected?: Data,
): string {
  const before = JSON.parse(runtime.core.normalizeRelaxedJson(text, file)) as Data;
  if (!isSame(valueAt(before, [name]), expected))
    throw new Error(`${file} has been changed by something else, so ${name} was not written.`);
  return editRelaxedJson(text, before, { ...before, [name]: source });
}
