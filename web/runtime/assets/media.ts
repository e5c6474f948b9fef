// Fonts and sounds are checked by their headers, so that a bad file fails a headless test as it would a page.

import { fileStem } from './files.js';
import { unreadable } from './load-failures.js';
import type { Bytes } from '../platform.js';
import { charactersOf, checkLength, viewOf } from './signatures.js';
import type { Request, ResourceType } from './request.js';

/** A loaded web font. */
export interface Font {
  /** For `Text.font` and a context's `font`. */
  readonly family: string;
}

/** A loaded sound file. Play it by its path. */
export interface Sound {
  readonly format: 'wav' | 'ogg' | 'mp3' | 'aac' | 'mp4' | 'flac' | 'webm';
  /** The file as it is stored. `decodeAudioData` empties what it is given, so give it `bytes.slice().buffer`. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

function checkFont(bytes: Bytes): void {
  const signature = charactersOf(bytes, 0, 4);
  if (!['\0\x01\0\0', 'true', 'OTTO', 'wOFF', 'wOF2'].includes(signature)) {
    throw new Error('it is not TrueType, OpenType or WOFF');
  }
  checkLength(bytes, 12);
  const view = viewOf(bytes);
  if (signature.startsWith('wOF')) {
    checkLength(bytes, view.getUint32(8));
    return;
  }
  const tablesEnd = 12 + 16 * view.getUint16(4);
  checkLength(bytes, tablesEnd);
  for (let at = 12; at < tablesEnd; at += 16)
    checkLength(bytes, view.getUint32(at + 8) + view.getUint32(at + 12));
}

const fontRemovers = new WeakMap<Request, (() => void)[]>();
let fontCount = 0;

export const fontType: ResourceType = {
  extensions: ['ttf', 'otf', 'woff', 'woff2'],
  async load(request): Promise<Font> {
    const { path } = request;
    const { resources } = request.runtime;
    const family = resources.settings.get(path)?.family ?? fileStem(path).normalize();
    const bytes = await request.bytes();
    const ownFamily = `orrery-font-${String(++fontCount)}`;
    try {
      checkFont(bytes);
      const adding = [family, ownFamily].map((name) => resources.platform.addFont(name, bytes));
      fontRemovers.set(request, await Promise.all(adding));
    } catch (cause) {
      throw unreadable(path, 'a font', cause, bytes);
    }
    resources.onArtChanged();
    const font = Object.freeze({ family });
    resources.ownFamilies.set(font, ownFamily);
    return font;
  },
  release(_font, request) {
    for (const remove of fontRemovers.get(request) ?? []) remove();
    request.runtime.resources.onArtChanged();
  },
};

const soundSignatures: readonly (readonly [Sound['format'], RegExp])[] = [
  ['wav', /^RIFF.{4}WAVE/s],
  ['ogg', /^OggS/],
  ['flac', /^fLaC/],
  ['mp4', /^.{4}ftyp/s],
  ['webm', /^.\x45\xdf\xa3/s],
  ['aac', /^\xff[\xf0\xf1\xf8\xf9]/],
  ['mp3', /^(ID3|\0*\xff[\xe0-\xff])/],
];

/** For a file whose name says nothing. A bare MP3 frame is too easily something else. */
export function looksLikeSound(bytes: Bytes): boolean {
  return /^(RIFF.{4}WAVE|OggS|fLaC|ID3|.{4}ftypM4A)/s.test(charactersOf(bytes));
}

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

export const soundType: ResourceType = {
  extensions: ['wav', 'ogg', 'oga', 'opus', 'mp3', 'aac', 'm4a', 'flac', 'weba'],
  async load(request): Promise<Sound> {
    const bytes = await request.bytes();
    try {
      const start = charactersOf(bytes, 0, 4096);
      const format = soundSignatures.find(([, signature]) => signature.test(start))?.[0];
      if (!format) throw new Error('it is not WAV, Ogg, MP3, AAC, MP4, FLAC or WebM');
      if (format === 'wav') checkWave(bytes);
      if (format === 'ogg') checkOgg(bytes);
      const sound = Object.freeze({ format, bytes });
      await request.runtime.soundOutput?.prepare(request.path, sound);
      return sound;
    } catch (cause) {
      throw unreadable(request.path, 'a sound', cause, bytes);
    }
  },
  release(sound, { path, runtime }) {
    runtime.soundOutput?.release(path, sound);
  },
};
