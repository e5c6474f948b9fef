import { declick, type Playable, type Source } from './source.js';

/** Moves a parameter in straight lines, each from wherever the last has got to. */
class Ramp {
  readonly #parameter: AudioParam;
  #from: number;
  #to: number;
  #start = 0;
  #end = 0;

  constructor(parameter: AudioParam, value: number) {
    this.#parameter = parameter;
    parameter.value = this.#from = this.#to = value;
  }

  moveTo(value: number, now: number, seconds: number): void {
    if (value === this.#to) return;
    // Firefox lacks cancelAndHoldAtTime.
    const share = now < this.#end ? (now - this.#start) / (this.#end - this.#start) : 1;
    this.#from += (this.#to - this.#from) * share;
    this.#to = value;
    this.#start = now;
    this.#end = now + seconds;
    this.#parameter
      .cancelScheduledValues(now)
      .setValueAtTime(this.#from, now)
      .linearRampToValueAtTime(value, this.#end);
  }
}

export interface VoiceSettings {
  readonly volume: number;
  /** Its group's and the master's, which change at once however slowly it fades. */
  readonly gain: number;
  readonly rate: number;
  readonly pan: number;
  readonly fade: number;
  readonly loops: boolean;
}

/** One playing of a sound. */
export class Voice {
  readonly source: Source;
  hasEnded = false;
  readonly #context: AudioContext;
  readonly #volume: Ramp;
  readonly #gain: Ramp;
  readonly #pan: Ramp;

  constructor(context: AudioContext, playable: Playable, settings: VoiceSettings) {
    const { volume, gain, rate, pan, fade, loops } = settings;
    const [fader, mixer, panner] = [context.createGain(), context.createGain(), context.createStereoPanner()];
    this.#context = context;
    // In the centre a panner leaves stereo as it is, but shares mono out between the sides.
    const level = new GainNode(context, { gain: playable.channels > 1 ? 1 : Math.SQRT2 });
    level.connect(fader).connect(mixer).connect(panner).connect(context.destination);
    const onEnded = (): void => {
      this.hasEnded = true;
      panner.disconnect();
    };
    this.source = playable.open({ output: level, rate, loops, onEnded });
    this.#volume = new Ramp(fader.gain, fade > 0 ? 0 : volume);
    this.#gain = new Ramp(mixer.gain, gain);
    this.#pan = new Ramp(panner.pan, pan);
    this.setVolume(volume, fade);
  }

  setVolume(volume: number, seconds: number): void {
    this.#volume.moveTo(volume, this.#context.currentTime, Math.max(seconds, declick));
  }

  setGain(gain: number): void {
    this.#gain.moveTo(gain, this.#context.currentTime, declick);
  }

  setPan(pan: number): void {
    this.#pan.moveTo(pan, this.#context.currentTime, declick);
  }

  stop(seconds: number): void {
    this.setVolume(0, seconds);
    this.source.stop(this.#context.currentTime + Math.max(seconds, declick));
  }
}
