import { EngineError } from '../../bridge/errors.js';
import type { Picture } from '../platform.js';
import type { Request, ResourceType } from './request.js';

/** One file as one type. */
export interface Entry {
  readonly path: string;
  readonly typeName: string;
  readonly type: ResourceType;
  readonly request: Request;
  /** Those that it asked for. */
  readonly uses: Set<Entry>;
  readonly users: Set<Entry>;
  /** The game asked for it, not only another resource. */
  held: boolean;
  isDropped: boolean;
  loading: Promise<unknown>;
  loaded?: { readonly value: unknown };
}

/** What was loaded at one moment. */
export interface Holdings {
  readonly entries: ReadonlyMap<Entry, { readonly held: boolean; readonly uses: readonly Entry[] }>;
  readonly pictures: readonly (Picture | undefined)[];
}

/** Whether part of it is in the core's memory, and so comes and goes with a copy of that. */
export function isInCore(entry: Entry): boolean {
  return entry.type.isInCore === true || (entry.typeName === 'auto' && [...entry.uses].some(isInCore));
}

/** The resources of one game, loaded or on their way. */
export class ResourceTable {
  /** For drawing, by asset id. */
  readonly pictures: (Picture | undefined)[] = [];
  /** Rises whenever `holdings` may have changed. */
  revision = 0;
  /** By path, then by type. */
  readonly #entries = new Map<string, Map<string, Entry>>();

  get(path: string, typeName: string): Entry | undefined {
    return this.#entries.get(path)?.get(typeName);
  }

  at(path: string): Entry[] {
    return [...(this.#entries.get(path)?.values() ?? [])];
  }

  all(): Entry[] {
    return [...this.#entries.values()].flatMap((byType) => [...byType.values()]);
  }

  add(entry: Entry): void {
    this.revision++;
    const siblings = this.#entries.get(entry.path) ?? new Map<string, Entry>();
    this.#entries.set(entry.path, siblings.set(entry.typeName, entry));
  }

  remove(entry: Entry): void {
    this.revision++;
    entry.isDropped = true;
    const siblings = this.#entries.get(entry.path);
    if (siblings?.get(entry.typeName) !== entry) return;
    if (siblings.delete(entry.typeName) && siblings.size === 0) this.#entries.delete(entry.path);
  }

  holdings(): Holdings {
    const loaded = this.all().filter((entry) => entry.loaded);
    return {
      entries: new Map(loaded.map((entry) => [entry, { held: entry.held, uses: [...entry.uses] }])),
      pictures: [...this.pictures],
    };
  }

  /** Goes back or forth to `holdings`, for the entries that `counts`. Gives those that it took out, unreleased. */
  revert({ entries, pictures }: Holdings, counts = isInCore): Entry[] {
    this.revision++;
    const removed = this.all().filter((entry) => !entries.has(entry) && counts(entry));
    for (const entry of removed) this.remove(entry);
    for (const [entry, { uses }] of entries) {
      if (entry.isDropped) for (const used of uses) entry.uses.add(used);
    }
    for (const [entry, { held }] of entries) {
      if (counts(entry)) this.add(Object.assign(entry, { held, isDropped: false }));
    }
    const all = this.all();
    for (const entry of all) entry.users.clear();
    for (const entry of all) {
      for (const used of entry.uses) {
        if (used.isDropped) entry.uses.delete(used);
        else used.users.add(entry);
      }
    }
    this.pictures.length = 0;
    pictures.forEach((picture, id) => (this.pictures[id] = picture));
    return removed;
  }
}

export function refuseCycle(entry: Entry, user: Entry): void {
  const loop = pathTo(entry, user)?.map((link) => link.path);
  if (!loop) return;
  const files = [...new Set(loop), entry.path].join(' → ');
  throw new EngineError('CYCLE', `These files ask for each other: ${files}.`, { file: user.path });
}

/** The entries from `from` down to `to` along what each uses, if there is such a way. */
function pathTo(from: Entry, to: Entry, seen = new Set<Entry>()): Entry[] | undefined {
  if (from === to) return [to];
  if (from.loaded || seen.has(from)) return undefined;
  seen.add(from);
  for (const used of from.uses) {
    const rest = pathTo(used, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}
