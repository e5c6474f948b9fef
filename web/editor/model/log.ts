import { describeValue, reasonOf } from '../../bridge/errors.js';
import type { Stage } from './stage.js';
import { Store } from './store.js';

export type Level = 'info' | 'warning' | 'error';

export interface Message {
  readonly serial: number;
  readonly level: Level;
  readonly text: string;
  readonly count: number;
  /** Where in the author's code it was thrown. */
  readonly stack?: string | undefined;
  /** The game that it came from, with the tick, the step of the run and the node that it is about. */
  readonly about?:
    | {
        readonly stage: Stage;
        readonly tick: number;
        readonly step: number;
        readonly node: number | undefined;
      }
    | undefined;
}

const maxMessages = 1000;
/** A hook may fail for several entities in turn, frame after frame. */
const repeatWindow = 20;

export const messages = new Store<readonly Message[]>([]);
/** The latest message, until something is done that may have mended it. */
export const status = new Store<Pick<Message, 'level' | 'text'> | undefined>(undefined);
let nextStatus: ReturnType<typeof status.get>;
let pending: Message[] | undefined;
let lastSerial = 0;

/** The engine lists who asked for a file on lines of their own, which the editor's running text would join. */
export const inSentences = (text: string): string =>
  text.replace(/\n {2}asked for by (.*)/g, ' Asked for by $1.');

/** Call it before an edit, a reload or a run. A fault that is still there is then reported again. */
export function clearStatus(): void {
  nextStatus = undefined;
  if (status.get()) status.set(undefined);
}

export function log(level: Level, message: string, details: Pick<Message, 'stack' | 'about'> = {}): void {
  const text = inSentences(message);
  nextStatus = { level, text };
  if (!pending) {
    pending = [...messages.get()];
    // A game may log thousands of times in a frame, and React may log while it renders.
    setTimeout(() => {
      const all = pending?.slice(-maxMessages) ?? [];
      pending = undefined;
      messages.set(all);
      status.set(nextStatus);
    }, 30);
  }
  const isRepeat = (other: Message): boolean =>
    other.text === text && other.level === level && other.about?.stage === details.about?.stage;
  const first = pending.slice(level === 'info' ? -1 : -repeatWindow).find(isRepeat);
  if (first) pending[pending.lastIndexOf(first)] = { ...first, count: first.count + 1 };
  else pending.push({ serial: ++lastSerial, level, text, count: 1, ...details });
}

function culpritOf(error: Error, { game, tree }: Stage): number | undefined {
  const known = tree.runtime.faults.culprits.get(error);
  // The core's errors name their entity only in the message.
  const [, id, name] = /^On (?:entity (\d+)|the entity "(.*?)"):/.exec(error.message) ?? [];
  return known ?? (name ? game.scene?.find(name)?.id : id ? Number(id) : undefined);
}

export function logError(error: unknown, stage?: Stage): void {
  const cause = error instanceof Error ? (error.cause ?? error) : undefined;
  const frames = cause instanceof Error ? (cause.stack?.split('\n') ?? []) : [];
  const own = frames.filter((line) => /:\d+:\d+/.test(line) && !/\/editor\/|\/orrery[\w-]*\.js/.test(line));
  const isAlive = stage && !stage.tree.runtime.bridge.hasEnded() && error instanceof Error;
  const about = isAlive
    ? { stage, tick: stage.game.tick, step: stage.tree.runtime.journal.step, node: culpritOf(error, stage) }
    : undefined;
  log('error', reasonOf(error), { stack: own.map((line) => line.trim()).join('\n'), about });
}

/** Such as `Entity "Hero" #12`. The editor has no class of the engine's to test for. */
function nodeInWords(value: unknown): string | undefined {
  const {
    id,
    name,
    alive,
    toJSON,
    [Symbol.toStringTag]: kind,
  } = Object(value) as Record<PropertyKey, unknown>;
  if (typeof id !== 'number' || typeof alive !== 'boolean' || !toJSON) return undefined;
  return `${String(kind)} ${name ? `${JSON.stringify(name)} ` : ''}#${id}${alive ? '' : ' (destroyed)'}`;
}

function inWords(value: unknown): string {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (typeof value !== 'object') return reasonOf(value);
  try {
    // A replacer is given what `toJSON` has made of a value, so it looks in the holder.
    const withNodes = function (this: Record<string, unknown>, key: string, plain: unknown): unknown {
      return nodeInWords(this[key])?.replaceAll('"', "'") ?? plain;
    };
    return nodeInWords(value) ?? JSON.stringify(value, withNodes).slice(0, 2000);
  } catch {
    return describeValue(value);
  }
}

/** Shows what the game's code logs or fails to catch, which still reaches the browser's own console too. */
export function captureConsole(): void {
  const levels = { log: 'info', info: 'info', warn: 'warning', error: 'error' } as const;
  for (const [method, level] of Object.entries(levels) as [keyof typeof levels, Level][]) {
    const original = console[method].bind(console);
    console[method] = (...values: unknown[]) => {
      original(...values);
      log(level, values.map(inWords).join(' '));
    };
  }
  addEventListener('error', ({ error }) => {
    if (error) logError(error);
  });
  addEventListener('unhandledrejection', ({ reason }) => logError(reason));
}
