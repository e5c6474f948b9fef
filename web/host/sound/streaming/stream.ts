import { declick, loopRange, placeInLoop, Playhead, type Source, type SourceSettings } from '../source.js';
import { overlap, toFrame, type Piece, type Pieces } from './piece.js';

/** How far ahead pieces are queued, in seconds. The page may be busy for this long without a gap in the sound. */
const lookAhead = 4;
/** The audio thread runs ahead of the context's clock, so nothing can be placed exactly any sooner. */
const lead = 0.05;
const refillMilliseconds = 100;
/** A loop may be so short that no number of spans would fill the time ahead. */
const maxSpans = 256;

/** A point in the stream. */
interface Cursor {
  /** Seconds so far, counting each repeat. */
  readonly played: number;
  /** Seconds into the sound. */
  readonly position: number;
  /** The piece before is fading out here. */
  readonly isJoin: boolean;
}

/** A stretch of one piece, queued or sounding. */
interface Span extends Cursor {
  readonly piece: Piece;
  readonly length: number;
  node?: AudioBufferSourceNode;
}

/** Plays a track by queuing its pieces end to end on the context's clock, so that joins and loops have no gap. */
export class Stream implements Source {
  readonly #track: Pieces;
  readonly #settings: SourceSettings;
  readonly #context: BaseAudioContext;
  readonly #entry: GainNode;
  readonly #playhead: Playhead;
  #loop: readonly [start: number, end: number] = [0, 0];
  #spans: Span[] = [];
  /** Where the queue ends. */
  #next: Cursor = { played: 0, position: 0, isJoin: false };
  #awaited: Cursor | undefined;
  #hasSounded = false;
  #isAllQueued = false;
  #stopsAt = Infinity;
  /** It runs from the start to the end. */
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(track: Pieces, settings: SourceSettings) {
    this.#track = track;
    this.#settings = settings;
    this.#context = settings.output.context;
    this.#entry = new GainNode(this.#context);
    this.#entry.connect(settings.output);
    this.#playhead = new Playhead(settings.rate);
  }

  get played(): number {
    return Math.min(this.#playhead.at(this.#context.currentTime), this.#next.played);
  }

  start(played: number): void {
    this.#next = { played, position: toFrame(played, this.#context), isJoin: false };
    this.#playhead.set(played, this.#context.currentTime);
    this.#timer = setInterval(this.#refill.bind(this), refillMilliseconds);
    this.#refill();
  }

  setRate(rate: number): void {
    if (rate === this.#playhead.rate) return;
    const soon = this.#soon();
    const begun = this.#playhead.at(soon);
    this.#playhead.setRate(rate, soon);
    for (const span of this.#spans) {
      if (span.played < begun) span.node?.playbackRate.setValueAtTime(rate, soon);
      else this.#queue(span);
    }
  }

  setLoop(start: number, end: number): void {
    const loop = [toFrame(start, this.#context), toFrame(end, this.#context)] as const;
    if (!this.#settings.loops || (loop[0] === this.#loop[0] && loop[1] === this.#loop[1])) return;
    this.#loop = loop;
    // What is queued follows the old points, so the stream goes on afresh from where it is about to be.
    const soon = this.#soon();
    const played = this.#playhead.at(soon);
    const span = this.#spans.filter((each) => each.played <= played).at(-1);
    if (!span || played >= this.#next.played) return;
    for (const { node } of this.#spans.splice(0)) node?.stop(soon);
    const position = toFrame(span.position + played - span.played, this.#context);
    this.#next = { played, position, isJoin: false };
    this.#refill();
  }

  stop(when: number): void {
    this.#stopsAt = when;
  }

  /** Web Audio changes a rate only between blocks of 128 frames. */
  #soon(): number {
    const { currentTime, sampleRate } = this.#context;
    return (Math.ceil(((currentTime + lead) * sampleRate) / 128) * 128) / sampleRate;
  }

  #refill(): void {
    const { currentTime, state } = this.#context;
    const heard = this.#playhead.at(currentTime - lead);
    this.#spans = this.#spans.filter(({ played, length }) => played + length > heard);
    const isOver = this.#isAllQueued && this.#spans.length === 0;
    if (isOver || currentTime >= this.#stopsAt || state === 'closed') {
      this.#end();
      return;
    }
    const cursor = this.#next;
    const isFull =
      this.#spans.length >= maxSpans || this.#playhead.timeOf(cursor.played) > currentTime + lookAhead;
    if (isFull || this.#isAllQueued || this.#awaited === cursor) return;
    this.#awaited = cursor;
    this.#extend(cursor).catch(() => (this.#isAllQueued = true));
  }

  async #extend(cursor: Cursor): Promise<void> {
    const { loops } = this.#settings;
    const { played, position, isJoin } = cursor;
    const range = loopRange(...this.#loop, this.#track.duration);
    if (position >= range[1]) {
      this.#isAllQueued = !loops;
      if (loops)
        this.#next = {
          played,
          position: toFrame(placeInLoop(position, range), this.#context),
          isJoin: false,
        };
    } else {
      // Where two pieces overlap, a stream that starts there needs both.
      const piece = await this.#track.pieceAt(isJoin ? position : Math.max(position - overlap, 0));
      if (cursor !== this.#next || this.#timer === undefined) return;
      // With no piece, the track's length has only now come to be known.
      this.#next = piece ? this.#add(cursor, piece) : { ...cursor };
    }
    this.#refill();
  }

  /** Gives the new end of the queue. */
  #add(cursor: Cursor, piece: Piece): Cursor {
    const { played, position } = cursor;
    const [, end] = loopRange(...this.#loop, this.#track.duration);
    if (position >= end) return { ...cursor };
    if (!this.#hasSounded || this.#playhead.timeOf(played) < this.#context.currentTime)
      this.#resumeAt(played);
    const length = Math.max(Math.min(piece.from + piece.buffer.duration, end) - position, 0);
    const span = { ...cursor, piece, length };
    this.#spans.push(span);
    this.#queue(span);
    const next = Math.max(Math.min(piece.to, end), position);
    return { played: played + next - position, position: next, isJoin: true };
  }

  /** At the start, and after a wait for the network or the decoder. Nothing of the sound is skipped. */
  #resumeAt(played: number): void {
    const soon = this.#soon();
    this.#hasSounded = true;
    this.#spans = [];
    this.#playhead.set(played, soon);
    if (played > 0) this.#entry.gain.setValueAtTime(0, soon).linearRampToValueAtTime(1, soon + declick);
  }

  #queue(span: Span): void {
    const { piece, played, position, length } = span;
    span.node?.stop();
    span.node?.disconnect();
    const playbackRate = this.#playhead.rate;
    span.node = new AudioBufferSourceNode(this.#context, { buffer: piece.buffer, playbackRate });
    span.node.connect(this.#entry);
    span.node.start(this.#playhead.timeOf(played), position - piece.from, length);
  }

  #end(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    for (const { node } of this.#spans.splice(0)) node?.stop();
    this.#settings.onEnded();
  }
}
