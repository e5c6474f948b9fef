/** The shortest change that does not click, in seconds. */
export const declick = 0.015;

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
}

/** One playing of a sound. */
export class Voice {
  readonly source: AudioBufferSourceNode;
  hasEnded = false;
  readonly #context: AudioContext;
  readonly #volume: Ramp;
  readonly #gain: Ramp;
  readonly #pan: Ramp;
  #rate: number;
  /** Seconds of the file that had been played at the context's time `#since`. */
  #played = 0;
  #since = 0;

  constructor(context: AudioContext, buffer: AudioBuffer, settings: VoiceSettings) {
    const { volume, gain, rate, pan, fade } = settings;
    const [fader, mixer, panner] = [context.createGain(), context.createGain(), context.createStereoPanner()];
    this.#context = context;
    this.#rate = rate;
    this.source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate });
    // In the centre a panner leaves stereo as it is, but shares mono out between the sides.
    const level = new GainNode(context, { gain: buffer.numberOfChannels > 1 ? 1 : Math.SQRT2 });
    this.source.connect(level).connect(fader).connect(mixer).connect(panner).connect(context.destination);
    this.source.onended = () => {
      this.hasEnded = true;
      panner.disconnect();
    };
    this.#volume = new Ramp(fader.gain, fade > 0 ? 0 : volume);
    this.#gain = new Ramp(mixer.gain, gain);
    this.#pan = new Ramp(panner.pan, pan);
    this.setVolume(volume, fade);
  }

  /** Seconds of the file so far, counting each repeat. */
  get played(): number {
    return this.#played + (this.#context.currentTime - this.#since) * this.#rate;
  }

  start(played = 0): void {
    const { loop, loopStart, loopEnd, buffer } = this.source;
    const length = buffer?.duration ?? 0;
    // As Web Audio has it, loop points that make no sense stand for the whole file.
    const end = Math.min(loopEnd, length);
    const [from, to] = loopStart < end ? [loopStart, end] : [0, length];
    this.#played = played;
    this.#since = this.#context.currentTime;
    this.source.start(0, loop && played >= to ? from + ((played - from) % (to - from)) : played);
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

  setRate(rate: number): void {
    if (rate === this.#rate) return;
    this.#played = this.played;
    this.#since = this.#context.currentTime;
    this.source.playbackRate.value = this.#rate = rate;
  }

  stop(seconds: number): void {
    this.setVolume(0, seconds);
    this.source.stop(this.#context.currentTime + Math.max(seconds, declick));
  }
}
