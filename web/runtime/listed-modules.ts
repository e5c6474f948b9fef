import type { Bridge } from '../bridge/bridge.js';
import { EngineError, invalid } from '../bridge/errors.js';
import { optionalModules, type ModuleName } from '../bridge/generated/modules.js';

const allModules = Object.keys(optionalModules) as ModuleName[];

/** In the words of the core's `Schema::checkInstalled`. */
const missing = (module: ModuleName, subject: string): EngineError =>
  new EngineError(
    'MISSING_MODULE',
    `${subject} needs the module "${module}". Add that to the game's "modules" option.`,
  );

function checkNames(listed: unknown, { core }: Bridge): readonly ModuleName[] {
  if (!Array.isArray(listed)) throw invalid('modules', `a list out of ${allModules.join(', ')}`, listed);
  for (const name of listed as unknown[]) {
    if (typeof name !== 'string') throw invalid('Each of modules', "a module's name", name);
    if (Object.hasOwn(optionalModules, name)) continue;
    const advice = core.suggest(name, allModules.join('\n')) || ` There are ${allModules.join(', ')}.`;
    throw new EngineError('UNKNOWN_NAME', `There is no module "${name}".${advice}`);
  }
  return listed as ModuleName[];
}

function checkLinked(listed: readonly ModuleName[], { core }: Bridge): void {
  const linked = JSON.parse(core.linkedModuleNames()) as string[];
  const lacked = listed.find((name) => !linked.includes(name));
  if (lacked === undefined) return;
  throw new EngineError(
    'MISSING_MODULE',
    `This game has the module "${lacked}", but the wasm that was loaded is a smaller engine without it. ` +
      'Load one that has it, or leave it out of the "modules" option. A game that lists no modules has them all.',
  );
}

/** The optional modules that a game has. Using any other is an error, even if the wasm happens to hold it. */
export class ListedModules {
  /** For the core: by each module that is left out, the names that belong to it. */
  readonly absent: Partial<Record<ModuleName, readonly string[]>> = {};
  readonly #absentOwners = new Map<string, ModuleName>();

  constructor(bridge: Bridge, option: unknown = allModules) {
    const listed = checkNames(option, bridge);
    checkLinked(listed, bridge);
    for (const module of allModules.filter((name) => !listed.includes(name))) {
      const { names, functions } = optionalModules[module];
      this.absent[module] = names;
      for (const name of names) this.#absentOwners.set(name, module);
      // Each would look for its module's state, and crash.
      for (const name of functions) bridge.refuse(name, () => missing(module, `The call ${name}`));
    }
  }

  has(module: ModuleName): boolean {
    return !this.absent[module];
  }

  /** Throws unless the game has it. */
  require(module: ModuleName, subject: string): void {
    if (!this.has(module)) throw missing(module, subject);
  }

  /** The module that is left out and has a component, a reader or an entry in recordings of this name, if any. */
  absentOwnerOf(name: string): ModuleName | undefined {
    return this.#absentOwners.get(name);
  }

  /** Throws if the name belongs to a module that is left out. */
  requireOwnerOf(name: string, subject: string): void {
    const module = this.absentOwnerOf(name);
    if (module) throw missing(module, subject);
  }
}
