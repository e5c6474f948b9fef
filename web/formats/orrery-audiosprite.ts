// The JSON that the audiosprite tool writes, in its default (or jukebox), howler, howler2 and createjs formats.

import { fault, type Fault } from './fault.js';

/** One sound of an audio sprite. Its times are seconds into the audio file. */
export interface AudioSpriteSound {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** `sound.play` repeats it until it is stopped. */
  readonly loop: boolean;
}

/** What `assets.load` gives for an audio sprite. */
export interface AudioSprite {
  /** The encodings of its audio, as the file lists them. */
  readonly files: readonly string[];
  readonly sounds: readonly AudioSpriteSound[];
}

const maxSounds = 10_000;
const maxFiles = 16;

type Members = Readonly<Record<string, unknown>>;
/** As it is written. With `length`, the times are in milliseconds. */
type Written = { name: unknown; start: unknown; loop?: unknown } & ({ end: unknown } | { length: unknown });

const isObject = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const membersOf = (value: unknown): Members => (isObject(value) ? value : {});

function writtenSounds({ spritemap, sprite, data }: Members): Written[] {
  if (isObject(spritemap))
    return Object.entries(spritemap).map(([name, value]) => {
      const { start, end, loop } = membersOf(value);
      return { name, start, end, loop };
    });
  if (isObject(sprite))
    return Object.entries(sprite).map(([name, value]) => {
      const [start, length, loop] = Array.isArray(value) ? (value as unknown[]) : [];
      return { name, start, length, loop };
    });
  const { audioSprite } = membersOf(data);
  if (!Array.isArray(audioSprite))
    throw fault('INVALID_VALUE', 'This audio sprite has no "spritemap", "sprite" or "data.audioSprite".', 1);
  return audioSprite.map((value) => {
    const { id, startTime, duration } = membersOf(value);
    return { name: id, start: startTime, length: duration };
  });
}

/** `text` is what `root` was parsed from, and only places the errors. */
export function readAudioSprite(root: unknown, text: string): AudioSprite {
  const faultAt = (word: string, message: string): Fault => {
    const before = text.slice(0, Math.max(text.indexOf(JSON.stringify(word)), 0));
    return fault('INVALID_VALUE', message, before.split('\n').length);
  };
  const soundOf = (written: Written, index: number): AudioSpriteSound => {
    const { name, loop = false } = written;
    if (typeof name !== 'string' || name === '')
      throw faultAt('audioSprite', `Sound number ${String(index + 1)} has no name.`);
    const atLeast = (least: number, what: string, value: unknown): number => {
      if (typeof value === 'number' && value >= least && value < Infinity) return value;
      const wrong =
        value === undefined
          ? 'is missing'
          : `must be a number of at least ${String(least)}, not ${JSON.stringify(value).slice(0, 40)}`;
      throw faultAt(name, `The ${what} of "${name}" ${wrong}.`);
    };
    const start = atLeast(0, 'start', written.start);
    if (typeof loop !== 'boolean') throw faultAt(name, `The loop flag of "${name}" must be true or false.`);
    if ('end' in written) return { name, start, end: atLeast(start, 'end', written.end), loop };
    return { name, start: start / 1000, end: (start + atLeast(0, 'duration', written.length)) / 1000, loop };
  };

  const members = membersOf(root);
  const written = writtenSounds(members);
  const key = ['resources', 'urls', 'src'].find((each) => each in members) ?? 'resources';
  const files = [members[key]].flat();
  if (files.length === 0 || !files.every((file): file is string => typeof file === 'string' && file !== ''))
    throw faultAt(key, `"${key}" must list the paths of the audio files.`);
  if (written.length > maxSounds || files.length > maxFiles)
    throw fault('LIMIT_EXCEEDED', 'An audio sprite may have at most 10,000 sounds and 16 audio files.', 1);
  return { files, sounds: written.map(soundOf) };
}
