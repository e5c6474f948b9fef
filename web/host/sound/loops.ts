import { VoiceAt, voiceBytes } from '../../bridge/layout.js';
import type { Runtime } from '../../runtime/runtime.js';
import { declick, isFrom, type Playable } from './source.js';
import { Voice } from './voice.js';

interface Loop {
  readonly key: number;
  readonly asset: number;
  readonly path: string;
  /** None while it is paused, or waits for its file or the device. */
  voice: Voice | undefined;
  /** Where it goes on from, in seconds. */
  played: number;
  fade: number;
  lastSeen: number;
}

/** Makes the music and the loops that sound match those that the core lists. */
export class Loops {
  readonly #runtime: Runtime;
  readonly #context: AudioContext;
  readonly #playableAt: (path: string) => Playable | undefined;
  readonly #byKey = new Map<number, Loop>();
  /** The voices that are fading out. Muting must silence them too. */
  #leaving: { readonly voice: Voice; readonly isMusic: boolean }[] = [];
  #pass = 0;
  #hasJumped = false;

  constructor(runtime: Runtime, context: AudioContext, playableAt: (path: string) => Playable | undefined) {
    this.#runtime = runtime;
    this.#context = context;
    this.#playableAt = playableAt;
  }

  /** While `isHeld`, everything is paused. */
  reconcile(isHeld: boolean): void {
    const { core, heap } = this.#runtime;
    const pass = ++this.#pass;
    let count = 0;
    let at = core.listVoices();
    for (; heap.double(at + VoiceAt.key) !== 0; at += voiceBytes, count++) {
      const loop = this.#loopFor(at);
      loop.lastSeen = pass;
      loop.fade = heap.double(at + VoiceAt.fade);
      if (isHeld || heap.double(at + VoiceAt.paused) !== 0) this.#pause(loop, isHeld ? 0 : loop.fade);
      else if (loop.voice) this.#adjust(loop, loop.voice, at);
      else this.#start(loop, at);
    }
    this.#hasJumped = false;
    if (this.#byKey.size === count) return;
    for (const loop of this.#byKey.values()) {
      if (loop.lastSeen === pass) continue;
      this.#pause(loop, loop.key < 0 ? heap.double(at + VoiceAt.fade) : loop.fade);
      this.#byKey.delete(loop.key);
    }
  }

  /** The game is at another tick, and perhaps numbers its assets anew. Music goes to where it was then. */
  jump(): void {
    for (const loop of this.#byKey.values()) this.#pause(loop, 0);
    this.#byKey.clear();
    this.#hasJumped = true;
  }

  release(path: string): void {
    for (const loop of this.#byKey.values()) if (isFrom(loop.path, path)) this.#pause(loop, 0);
  }

  cutFades(): void {
    for (const { voice } of this.#leaving.splice(0)) voice.setGain(0);
  }

  remixFades(): void {
    const { core } = this.#runtime;
    if (core.groupGain('') === 0) this.cutFades();
    for (const { voice, isMusic } of this.#leaving) if (isMusic) voice.setGain(core.groupGain('music'));
  }

  #loopFor(at: number): Loop {
    const { core, heap } = this.#runtime;
    const key = heap.double(at + VoiceAt.key);
    const asset = heap.double(at + VoiceAt.sound);
    const known = this.#byKey.get(key);
    if (known?.asset === asset) return known;
    if (known) this.#pause(known, heap.double(at + VoiceAt.fade));
    const played = this.#hasJumped ? heap.double(at + VoiceAt.elapsed) * heap.double(at + VoiceAt.rate) : 0;
    const loop = { key, asset, path: core.assetPath(asset), voice: undefined, played, fade: 0, lastSeen: 0 };
    this.#byKey.set(key, loop);
    return loop;
  }

  #start(loop: Loop, at: number): void {
    const playable = this.#playableAt(loop.path);
    if (!playable || this.#context.state !== 'running') return;
    const read = (offset: number): number => this.#runtime.heap.double(at + offset);
    const fade = loop.played > 0 ? Math.max(loop.fade, declick) : loop.fade;
    const settings = {
      volume: read(VoiceAt.volume),
      gain: read(VoiceAt.gain),
      rate: read(VoiceAt.rate),
      pan: read(VoiceAt.pan),
      loops: read(VoiceAt.loops) !== 0,
    };
    loop.voice = new Voice(this.#context, playable, { ...settings, fade });
    this.#adjust(loop, loop.voice, at);
    loop.voice.source.start(loop.played);
  }

  #adjust(loop: Loop, voice: Voice, at: number): void {
    const { heap } = this.#runtime;
    // A loop's volume may be written every tick, so only music glides to a new one.
    voice.setVolume(heap.double(at + VoiceAt.volume), loop.key < 0 ? loop.fade : 0);
    voice.setGain(heap.double(at + VoiceAt.gain));
    voice.setPan(heap.double(at + VoiceAt.pan));
    voice.source.setRate(heap.double(at + VoiceAt.rate));
    voice.source.setLoop(heap.double(at + VoiceAt.loopStart), heap.double(at + VoiceAt.loopEnd));
  }

  #pause(loop: Loop, fade: number): void {
    const { voice } = loop;
    if (!voice) return;
    loop.played = voice.source.played;
    loop.voice = undefined;
    voice.stop(fade);
    this.#leaving = [
      ...this.#leaving.filter((each) => !each.voice.hasEnded),
      { voice, isMusic: loop.key < 0 },
    ];
  }
}
