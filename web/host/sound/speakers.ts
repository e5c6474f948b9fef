import type { Sound } from '../../modules/sound/sound-files.js';
import type { Effect, SoundOutput } from '../../modules/sound/sound-output.js';
import { unreadable } from '../../runtime/assets/load-failures.js';
import type { Runtime } from '../../runtime/runtime.js';
import { AudioDevice } from './audio-device.js';
import { Loops } from './loops.js';
import { Voice } from './voice.js';

/** Past it, the oldest effect is cut off. */
const maxEffects = 64;
/** How long an effect waits for its file or the device, in milliseconds. Later than this it would confuse. */
const patience = 250;

/** Plays a game's sound through Web Audio. The device is opened by the first sound that loads. */
export class Speakers implements SoundOutput {
  readonly #runtime: Runtime;
  readonly #ended: AbortSignal;
  /**
   * By what a file loaded as, since two loads of one path overlap while `setup` runs again. Undefined for one that
   * cannot be played, which has been reported.
   */
  readonly #buffers = new Map<unknown, AudioBuffer | undefined>();
  #open: { readonly device: AudioDevice; readonly loops: Loops } | undefined;
  #waiting: { readonly effect: Effect; readonly until: number }[] = [];
  #effects: { readonly effect: Effect; readonly voice: Voice }[] = [];
  #isHeld = true;

  constructor(runtime: Runtime, ended: AbortSignal) {
    this.#runtime = runtime;
    this.#ended = ended;
    runtime.onRewound.add(() => {
      this.stop(undefined, 0);
      this.#open?.loops.jump();
    });
  }

  /** Call it once a frame, after the ticks. */
  update(): void {
    this.#isHeld = false;
    if (!this.#open) return;
    this.#open.device.poll();
    this.#reconcile();
    this.#startWaiting();
  }

  /** Pauses the music and the loops until the next `update`. */
  hold(): void {
    this.#isHeld = true;
    this.#reconcile();
    this.#open?.loops.cutFades();
  }

  async prepare(path: string, sound: Sound, fallbacks: readonly (() => Promise<Sound>)[]): Promise<void> {
    try {
      if (this.#ended.aborted) return;
      const { context } = (this.#open ??= this.#openDevice()).device;
      const decode = ({ bytes }: Sound): Promise<AudioBuffer> =>
        context.decodeAudioData(bytes.slice().buffer);
      let decoding = decode(sound);
      for (const read of fallbacks) decoding = decoding.catch(() => read().then(decode));
      this.#buffers.set(sound, await decoding);
      // By then the file counts as loaded. A game that is stopped has no frame in which to start what waits.
      setTimeout(this.#startWaiting.bind(this));
    } catch (cause) {
      this.#refuse(path, sound, cause);
    }
  }

  release(path: string, sound: unknown): void {
    this.#buffers.delete(sound);
    this.stop(path, 0);
    this.#open?.loops.release(path);
  }

  play(effect: Effect): void {
    if (effect.volume === 0 || document.hidden) return;
    if (this.#waiting.push({ effect, until: performance.now() + patience }) > maxEffects)
      this.#waiting.shift();
    this.#startWaiting();
  }

  stop(path: string | undefined, fade: number): void {
    const isMeant = ({ effect }: { effect: Effect }): boolean => path === undefined || effect.sound === path;
    this.#waiting = this.#waiting.filter((waiting) => !isMeant(waiting));
    for (const { voice } of this.#effects.filter(isMeant)) voice.stop(fade);
  }

  remix(): void {
    const { core } = this.#runtime;
    for (const { effect, voice } of this.#effects) voice.setGain(core.groupGain(effect.group));
    this.#open?.loops.remixFades();
  }

  #openDevice(): { device: AudioDevice; loops: Loops } {
    const device = new AudioDevice(this.#ended);
    device.context.addEventListener('statechange', this.#startWaiting.bind(this), { signal: this.#ended });
    return { device, loops: new Loops(this.#runtime, device.context, this.#bufferOf.bind(this)) };
  }

  #reconcile(): void {
    if (!this.#runtime.isSeeking && !this.#ended.aborted) this.#open?.loops.reconcile(this.#isHeld);
  }

  #bufferOf(path: string): AudioBuffer | undefined {
    const { resources } = this.#runtime;
    // A path may have been loaded as several types.
    for (const { loaded } of resources.table.at(path)) {
      const buffer = this.#buffers.get(loaded?.value);
      if (buffer) return buffer;
    }
    const found = resources.find(path);
    if (found && !this.#buffers.has(found.value))
      this.#refuse(path, found.value, 'it is another kind of file');
    return undefined;
  }

  #refuse(path: string, loaded: unknown, cause: unknown): void {
    if (this.#ended.aborted) return;
    this.#buffers.set(loaded, undefined);
    this.#runtime.faults.report(unreadable(path, 'a sound in this browser', cause));
  }

  #startWaiting(): void {
    const device = this.#open?.device;
    if (this.#waiting.length === 0 || !device || this.#ended.aborted) return;
    const now = performance.now();
    for (const waiting of this.#waiting.splice(0)) {
      if (now > waiting.until) continue;
      const buffer = device.isRunning ? this.#bufferOf(waiting.effect.sound) : undefined;
      if (buffer) this.#start(waiting.effect, device.context, buffer);
      else this.#waiting.push(waiting);
    }
  }

  #start(effect: Effect, context: AudioContext, buffer: AudioBuffer): void {
    this.#effects = this.#effects.filter(({ voice }) => !voice.hasEnded);
    if (this.#effects.length >= maxEffects) this.#effects.shift()?.voice.stop(0);
    const voice = new Voice(context, buffer, { ...effect, gain: this.#runtime.core.groupGain(effect.group) });
    voice.start();
    this.#effects.push({ effect, voice });
  }
}
