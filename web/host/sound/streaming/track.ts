import type { Download } from '../../../modules/sound/download.js';
import type { Playable, Source, SourceSettings } from '../source.js';
import { cutsOf, layouts, type Cut } from './cutting.js';
import { decodePiece, toFrame, type Piece, type Pieces } from './piece.js';
import { Stream } from './stream.js';

/** A sound up to this long is decoded whole, in seconds. */
const shortSeconds = 30;
/** How many pieces stay decoded besides the first, which lets the track start at once. */
const piecesKept = 3;

/** A long sound. It is kept as its file is, and decoded in pieces as it plays. */
export class Track implements Playable, Pieces {
  readonly loops = false;
  channels = 0;
  duration = Infinity;
  readonly #context: AudioContext;
  readonly #download: Download;
  #cuts: Cut[] = [];
  /** How many bytes had come when it was last cut. */
  #bytesCut = 0;
  /** By where they start. The last is the latest used. */
  readonly #pieces = new Map<number, Promise<Piece>>();
  #onFailed: (() => unknown) | undefined;

  private constructor(context: AudioContext, download: Download) {
    this.#context = context;
    this.#download = download;
  }

  /**
   * Waits for the first piece. Gives nothing if the sound is short, or cannot be decoded in pieces. Where that shows
   * only later, `onFailed` is called, once.
   */
  static async open(
    context: AudioContext,
    download: Download,
    onFailed: () => unknown,
  ): Promise<Track | undefined> {
    const track = new Track(context, download);
    track.#cut();
    if (!layouts[download.format] || track.duration <= shortSeconds) return undefined;
    const first = await track.pieceAt(0).catch(() => undefined);
    if (!first) return undefined;
    track.channels = first.buffer.numberOfChannels;
    track.#onFailed = onFailed;
    download.whole.then(track.#cut.bind(track), track.#fail.bind(track));
    return track;
  }

  open(settings: SourceSettings): Source {
    return new Stream(this, settings);
  }

  async pieceAt(position: number): Promise<Piece | undefined> {
    try {
      const find = (): Cut | undefined => this.#cuts.find(({ to }) => position < toFrame(to, this.#context));
      if (!find()) this.#cut();
      while (!find() && !this.#download.isWhole) {
        // Cutting goes over the whole file, so not for each packet that comes.
        const enough = this.#bytesCut * 1.02;
        do await this.#download.more();
        while (this.#isShortOf(enough));
        this.#cut();
      }
      const cut = find();
      if (!cut && this.duration === Infinity) throw new Error('it cannot be cut');
      return cut && (await this.#decode(cut));
    } catch (error) {
      this.#fail();
      throw error;
    }
  }

  #isShortOf(length: number): boolean {
    return !this.#download.isWhole && this.#download.bytes.length < length;
  }

  #cut(): void {
    if (this.duration < Infinity) return;
    const { format, bytes, isWhole } = this.#download;
    const layout = layouts[format]?.(bytes);
    this.#cuts = layout ? cutsOf(layout, isWhole) : [];
    this.#bytesCut = bytes.length;
    const last = this.#cuts.at(-1);
    if (last?.isLast) this.duration = toFrame(last.to, this.#context);
  }

  #decode(cut: Cut): Promise<Piece> {
    const pieces = this.#pieces;
    const piece = pieces.get(cut.from) ?? decodePiece(this.#context, cut);
    pieces.delete(cut.from);
    pieces.set(cut.from, piece);
    for (const from of [...pieces.keys()].filter((each) => each > 0).slice(0, -piecesKept))
      pieces.delete(from);
    return piece;
  }

  #fail(): void {
    this.#onFailed?.();
    this.#onFailed = undefined;
  }
}
