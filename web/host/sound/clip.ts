import type { AudioSpriteSound } from '../../modules/sound/audio-sprites.js';
import {
  loopRange,
  placeInLoop,
  Playhead,
  type Playable,
  type Source,
  type SourceSettings,
} from './source.js';

/** A sound that is decoded whole, or a stretch of one. */
export class Clip implements Playable {
  readonly buffer: AudioBuffer;
  readonly start: number;
  readonly duration: number;
  readonly channels: number;
  readonly loops: boolean;

  constructor(buffer: AudioBuffer, start = 0, end = buffer.duration, loops = false) {
    this.buffer = buffer;
    this.start = start;
    this.duration = Math.min(end, buffer.duration) - start;
    this.channels = buffer.numberOfChannels;
    this.loops = loops;
  }

  part({ start, end, loop }: AudioSpriteSound): Clip {
    return new Clip(this.buffer, start, end, loop);
  }

  open(settings: SourceSettings): Source {
    return new ClipSource(this, settings);
  }
}

class ClipSource implements Source {
  readonly #clip: Clip;
  readonly #node: AudioBufferSourceNode;
  readonly #playhead: Playhead;
  #range;

  constructor(clip: Clip, { output, rate, loops, onEnded }: SourceSettings) {
    this.#clip = clip;
    // An empty loop would stand for the whole buffer.
    const loop = loops && clip.duration > 0;
    this.#node = new AudioBufferSourceNode(output.context, { buffer: clip.buffer, playbackRate: rate, loop });
    this.#node.connect(output);
    this.#node.onended = onEnded;
    this.#playhead = new Playhead(rate);
    this.#range = loopRange(0, 0, clip.duration);
    this.setLoop(0, 0);
  }

  get played(): number {
    return this.#playhead.at(this.#node.context.currentTime);
  }

  start(played: number): void {
    const { start, duration } = this.#clip;
    const node = this.#node;
    this.#playhead.set(played, node.context.currentTime);
    if (node.loop) node.start(0, start + placeInLoop(played, this.#range));
    else node.start(0, start + Math.min(played, duration), Math.max(duration - played, 0));
  }

  setRate(rate: number): void {
    if (rate === this.#playhead.rate) return;
    this.#playhead.setRate(rate, this.#node.context.currentTime);
    this.#node.playbackRate.value = rate;
  }

  setLoop(start: number, end: number): void {
    const [clip, node] = [this.#clip, this.#node];
    const [from, to] = (this.#range = loopRange(start, end, clip.duration));
    if (node.loopStart !== clip.start + from) node.loopStart = clip.start + from;
    if (node.loopEnd !== clip.start + to) node.loopEnd = clip.start + to;
  }

  stop(when: number): void {
    this.#node.stop(when);
  }
}
