// What a move does to a project's files, and what takes it back.

import type { Data } from '../document/records.js';
import type { Rewrite } from '../document/document-history.js';
import type { Move } from './layout.js';
import type { Reference } from './reference.js';
import { corrected, Rewriter, type Correction } from './rewriting.js';
import type { Survey, Usage } from './survey.js';

/** Whether to change a string that may or may not be meant as a path. */
export type Consent = (usage: Usage) => boolean;

export const needsConsent = ({ certainty }: Reference): boolean =>
  certainty === 'code' || certainty === 'data';

/** What a move did to one file, by what each thing became. Whatever is still so is put back exactly as it was. */
interface Trace {
  readonly texts: Map<string, string>;
  readonly records: WeakMap<Data, Data>;
  /** The new values of the strings that the user agreed to change. */
  readonly agreed: Set<string>;
}

/** By the paths after the move. */
export type Traces = ReadonlyMap<string, Trace>;

export class MovePlan {
  readonly moves: readonly Move[];
  readonly rewriter: Rewriter;
  /** Give these to the plan of the move back. */
  readonly traces = new Map<string, Trace>();
  readonly #survey: Survey;
  readonly #consent: Consent;
  readonly #undone: Traces | undefined;

  /** A plan that takes a move back gets that one's traces in place of the user's consent. */
  constructor(survey: Survey, moves: readonly Move[], guide: Consent | Traces) {
    this.moves = moves;
    this.rewriter = new Rewriter(survey.layout, moves);
    this.#survey = survey;
    this.#undone = typeof guide === 'function' ? undefined : guide;
    this.#consent =
      typeof guide === 'function'
        ? guide
        : ({ file, reference }) => !!guide.get(file)?.agreed.has(reference.value);
  }

  /** The new text of each file that changes, by its path before the move. */
  texts(): Map<string, string> {
    const changed = new Map<string, string>();
    for (const [file, text] of this.#survey.texts) {
      const next = this.#rewrite(file, text, this.#survey.references.get(file) ?? []);
      if (next !== text) changed.set(file, next);
    }
    return changed;
  }

  /** For the states of a scene that are not on disk: its unsaved edits, its history and its drafts. */
  rewriteFor(file: string): Rewrite {
    const { finder } = this.#survey;
    const [trace, undone] = [this.#traceOf(file), this.#undone?.get(file)];
    const done = new Map<Data, Data>();
    const anew = (data: Data): Data => {
      const text = JSON.stringify(data);
      const corrections = this.#corrections(file, finder.inScene(text));
      return corrections.length > 0 ? (JSON.parse(corrected(text, corrections)) as Data) : data;
    };
    return {
      text: (text) => this.#rewrite(file, text, finder.inScene(text)),
      record(data) {
        const next = done.get(data) ?? undone?.records.get(data) ?? anew(data);
        done.set(data, next);
        trace.records.set(next, data);
        return next;
      },
    };
  }

  #rewrite(file: string, text: string, references: readonly Reference[]): string {
    // Most files have none, and their texts need not be kept.
    if (references.length === 0 && !this.#undone?.get(file)?.texts.has(text)) return text;
    const corrections = this.#corrections(file, references);
    const next = this.#undone?.get(file)?.texts.get(text) ?? corrected(text, corrections);
    // A path that was broken may lead to the moved file now. It must not follow that on its way back.
    if (next !== text || references.some((reference) => this.rewriter.isMended(file, reference)))
      this.#traceOf(file).texts.set(next, text);
    return next;
  }

  #corrections(file: string, references: readonly Reference[]): Correction[] {
    return this.rewriter.corrections(file, references).filter(({ reference, value }) => {
      if (!needsConsent(reference)) return true;
      const isAgreed = this.#consent({ file, reference });
      if (isAgreed) this.#traceOf(file).agreed.add(value);
      return isAgreed;
    });
  }

  #traceOf(file: string): Trace {
    const place = this.rewriter.placeOf(file);
    const trace = this.traces.get(place) ?? { texts: new Map(), records: new WeakMap(), agreed: new Set() };
    this.traces.set(place, trace);
    return trace;
  }
}
