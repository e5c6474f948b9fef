// The package holds a few prebuilt engines, each with some of the optional modules.

import { engines } from './generated/engines.js';
import { optionalModules } from './generated/modules.js';

export type Engine = (typeof engines)[number];

/** The smallest engine that has these modules. A list that is wrong is refused later, once the engine runs. */
export function engineFor(listed: unknown): Engine {
  const wanted: unknown[] = Array.isArray(listed) ? listed : Object.keys(optionalModules);
  const fits = ({ modules }: { modules: readonly unknown[] }): boolean =>
    wanted.every((name) => modules.includes(name));
  return engines.find(fits) ?? engineFor(undefined);
}

/** The text of one of the engine's scripts, changed so that it loads `file` for any list of modules. */
export function withOneEngine(script: string, file: string): string {
  return engines.reduce((text, engine) => text.replaceAll(`./${engine.file}`, `./${file}`), script);
}
