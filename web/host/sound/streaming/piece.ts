import type { Cut } from './cutting.js';

/** For how long one piece fades into the next, in seconds. A plain join would click at any rate but 1. */
export const overlap = 0.01;

/** A few seconds of a track, decoded. Its times are whole frames of the context. */
export interface Piece {
  readonly from: number;
  readonly to: number;
  /** From `from`, and unless it is the last, on for `overlap` past `to`. */
  readonly buffer: AudioBuffer;
}

export interface Pieces {
  /** Infinite until all of the file has come. */
  readonly duration: number;
  /** None past the end. Rejects if the track cannot go on. */
  pieceAt(position: number): Promise<Piece | undefined>;
}

export function toFrame(seconds: number, { sampleRate }: BaseAudioContext): number {
  return Math.round(seconds * sampleRate) / sampleRate;
}

export async function decodePiece(context: BaseAudioContext, cut: Cut): Promise<Piece> {
  const [decoded, probe] = await Promise.all([
    context.decodeAudioData(cut.file().buffer),
    context.decodeAudioData(cut.probe().buffer),
  ]);
  const { sampleRate, numberOfChannels } = decoded;
  const framesIn = (seconds: number): number => Math.round(seconds * sampleRate);
  const ramp = framesIn(overlap);
  const body = framesIn(cut.to) - framesIn(cut.from);
  const length = body + (cut.isLast ? 0 : ramp);
  const skipped = framesIn(cut.from) - (framesIn(cut.probeEnd) - probe.length);
  // Only at the ends of the file may a decoder leave out a little.
  const slack = (isAtEnd: boolean): number => (isAtEnd ? framesIn(0.1) : 0);
  if (skipped < -slack(cut.from === 0) || skipped + length > decoded.length + slack(cut.isLast))
    throw new Error('a piece of it has the wrong length');

  const buffer = new AudioBuffer({ sampleRate, numberOfChannels, length });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    const wanted = decoded.getChannelData(channel).subarray(Math.max(skipped, 0), skipped + length);
    samples.set(wanted, Math.max(-skipped, 0));
    for (let at = 0; at < ramp; at++) {
      if (cut.from > 0) samples[at] = (samples[at] ?? 0) * (at / ramp);
      if (!cut.isLast) samples[body + at] = (samples[body + at] ?? 0) * (1 - at / ramp);
    }
  }
  return { from: toFrame(cut.from, context), to: toFrame(cut.to, context), buffer };
}
