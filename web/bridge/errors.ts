import type { ErrorCode } from './error-codes.js';

/** Where something was written. Lines and columns count from 1. */
export interface Place {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

/** Of the character at `index`. */
export function placeAt(text: string, index: number): { line: number; column: number } {
  const lines = text.slice(0, index).split('\n');
  return { line: lines.length, column: (lines.at(-1) as string).length + 1 };
}

/** Everything that the engine throws: see docs/errors.md. */
export class EngineError extends Error {
  override readonly name = 'EngineError';
  /** Stable across releases, unlike the message. */
  readonly code: ErrorCode;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  /** Where a hook failed or a replay went astray: `game.tick` at the time. */
  readonly tick: number | undefined;

  constructor(
    code: string,
    message: string,
    details: Place & ErrorOptions & { tick?: number | undefined } = {},
  ) {
    super(message, details);
    this.code = code;
    this.file = details.file;
    this.line = details.line;
    this.column = details.column;
    this.tick = details.tick;
  }
}

/** A diagnostic as the core sends it. */
export interface Diagnostic extends Place {
  readonly code: string;
  readonly message: string;
}

export function errorFrom(diagnostic: Diagnostic): EngineError {
  return new EngineError(diagnostic.code, diagnostic.message, diagnostic);
}

/** As "file:line:column", less what is not known. */
export function formatPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

/** What was thrown, in words. */
export function reasonOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  return typeof thrown === 'string' ? thrown : describeValue(thrown);
}

/** For a message: `"abc"`, `12`, `a function`. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'a list';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = (value as { constructor?: { name: string } }).constructor?.name;
  return kind === 'Promise' ? 'a promise (is an await missing?)' : 'an object';
}

export function invalid(subject: string, expected: string, value: unknown): EngineError {
  return new EngineError('INVALID_VALUE', `${subject} must be ${expected}, not ${describeValue(value)}.`);
}
