// A sound is checked by its headers, so that a bad file fails a headless test as it would a page.

import { formatsOf } from '../../runtime/assets/files.js';
import { inOrder, unreadable } from '../../runtime/assets/load-failures.js';
import type { ResourceType } from '../../runtime/assets/request.js';
import { viewOf, checkLength, charactersOf } from '../../runtime/assets/signatures.js';
import type { Bytes } from '../../runtime/platform.js';

/** A loaded sound file. Play it by its path. */
export interface Sound {
  readonly format: 'wav' | 'ogg' | 'mp3' | 'aac' | 'mp4' | 'flac' | 'webm';
  /** The file as it is stored. `decodeAudioData` empties what it is given, so give it `bytes.slice().buffer`. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

const soundSignatures: readonly (readonly [Sound['format'], RegExp])[] = [
  ['wav', /^RIFF.{4}WAVE/s],
  ['ogg', /^OggS/],
  ['flac', /^fLaC/],
  ['mp4', /^.{4}ftyp/s],
  ['webm', /^.\x45\xdf\xa3/s],
  ['aac', /^\xff[\xf0\xf1\xf8\xf9]/],
  ['mp3', /^(ID3|\0*\xff[\xe0-\xff])/],
];

function checkWave(bytes: Bytes): void {
  const view = viewOf(bytes);
  for (let at = 12, size; ; at += 8 + size + (size % 2)) {
    checkLength(bytes, at + 8);
    size = view.getUint32(at + 4, true);
    if (charactersOf(bytes, at, at + 4) !== 'data') continue;
    // A recorder that streams cannot know the size, and writes a huge one.
    if (size < 0x7fff0000) checkLength(bytes, at + 8 + size);
    return;
  }
}

function checkOgg(bytes: Bytes): void {
  for (let at = 0; charactersOf(bytes, at, at + 4) === 'OggS';) {
    const body = at + 27 + (bytes[at + 26] ?? 0);
    at = bytes.subarray(at + 27, body).reduce((end, length) => end + length, body);
    checkLength(bytes, at);
  }
}

function checkSound(path: string, bytes: Bytes): Sound {
  try {
    const start = charactersOf(bytes, 0, 4096);
    const format = soundSignatures.find(([, signature]) => signature.test(start))?.[0];
    if (!format) throw new Error('it is not WAV, Ogg, MP3, AAC, MP4, FLAC or WebM');
    if (format === 'wav') checkWave(bytes);
    if (format === 'ogg') checkOgg(bytes);
    return Object.freeze({ format, bytes });
  } catch (cause) {
    throw unreadable(path, 'a sound', cause, bytes);
  }
}

export const soundType: ResourceType = {
  extensions: ['wav', 'ogg', 'oga', 'opus', 'mp3', 'aac', 'm4a', 'flac', 'weba'],
  async load(request): Promise<Sound> {
    const { resources, soundOutput } = request.runtime;
    const [first, ...others] = formatsOf(request.path);
    const read = async (path: string): Promise<Sound> =>
      checkSound(path, await (path === request.path ? request.bytes() : resources.files.read(path)));
    // The game is given the first, whichever is heard, so that it runs the same in every browser.
    const sound = await read(first);
    const fallbacks = others.map((path) => () => read(path));
    if (soundOutput) await soundOutput.prepare(request.path, sound, fallbacks);
    else await inOrder(others.map(read));
    return sound;
  },
  release(sound, { path, runtime }) {
    runtime.soundOutput?.release(path, sound);
  },
};
