// Reads a file's chunks. Pixels stay compressed until they are drawn.

import { modeInGrey } from './blending.js';
import { Cursor } from './cursor.js';
import type { Cel, Frame, Image, Layer, Sprite, UserData } from './sprite.js';
import { readUserData } from './user-data.js';

const maxSide = 16_384;
/** In all frames together. */
export const maxPixels = 2 ** 26;
const maxLayers = 4096;
const maxGroupDepth = 64;

const layerKinds = ['image', 'group', 'tilemap'] as const;
const directions = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

const rectOf = (data: Cursor) => ({ x: data.i32(), y: data.i32(), w: data.u32(), h: data.u32() });

/** If one key of a slice has a centre, the others are saved with an empty one. */
function centerOf(data: Cursor): object | undefined {
  const center = rectOf(data);
  return center.w > 0 && center.h > 0 ? center : undefined;
}

/** Each method reads one chunk. Most give what the chunks of user data that follow it belong to. */
class ChunkReader {
  readonly #sprite: Sprite;
  readonly #hasLayerOpacity: boolean;
  #hasNewPalette = false;
  #owners: UserData[];

  constructor(sprite: Sprite, hasLayerOpacity: boolean) {
    this.#sprite = sprite;
    this.#hasLayerOpacity = hasLayerOpacity;
    this.#owners = [sprite.userData];
  }

  read(data: Cursor, frame: Frame): void {
    const type = data.u16();
    const owner = type === 0x2020 ? this.#owners.pop() : undefined;
    if (owner) Object.assign(owner, readUserData(data));
    else if (type === 0x2004) this.#owners = this.#layer(data);
    else if (type === 0x2005) this.#owners = this.#cel(data, frame);
    else if (type === 0x2018) this.#owners = this.#tags(data).reverse();
    else if (type === 0x2019) this.#palette(data, frame);
    else if (type === 0x0004 || type === 0x0011) this.#oldPalette(data, frame, type === 4 ? 255 : 63);
    else if (type === 0x2022) this.#owners = this.#slice(data);
    else if (type === 0x2023) this.#owners = this.#tileset(data);
  }

  #layer(data: Cursor): UserData[] {
    const { layers, composesGroups, bytesPerPixel } = this.#sprite;
    const [flags, type, depth] = [data.u16(), data.u16(), data.u16()];
    data.skip(4);
    const [blendMode, opacity] = [data.u16(), data.u8()];
    data.skip(3);
    const [name, kind] = [data.text(), layerKinds[type]];
    if (!kind) throw data.fault(`has the layer "${name}" of the unknown type ${String(type)}`, 'UNSUPPORTED');
    if (layers.length >= maxLayers || depth > maxGroupDepth)
      throw data.fault(
        `has over ${String(maxLayers)} layers, or groups over ${String(maxGroupDepth)} deep`,
        'LIMIT_EXCEEDED',
      );
    let parent = layers.at(-1);
    while (parent && (parent.depth >= depth || parent.kind !== 'group')) parent = parent.parent;
    const isBackground = (flags & 8) !== 0;
    const blends = !isBackground && (kind !== 'group' || composesGroups);
    const layer: Layer = {
      ...{ name, kind, parent, depth, isBackground },
      isShown: (flags & 1) !== 0 && (flags & 64) === 0 && parent?.isShown !== false,
      blendMode: blends ? (bytesPerPixel === 2 ? modeInGrey(blendMode) : blendMode) : 0,
      opacity: blends && this.#hasLayerOpacity ? opacity / 255 : 1,
      tileset: kind === 'tilemap' ? data.u32() : -1,
      userData: {},
    };
    layers.push(layer);
    return [layer.userData];
  }

  #cel(data: Cursor, frame: Frame): UserData[] {
    const { frames, layers } = this.#sprite;
    const [index, x, y, opacity, type, zIndex] = [
      data.u16(),
      data.i16(),
      data.i16(),
      data.u8() / 255,
      data.u16(),
      data.i16(),
    ];
    data.skip(5);
    const kind = layers[index]?.kind;
    if (kind === undefined || kind === 'group')
      throw data.fault(`has a cel for layer ${String(index)}, which cannot hold one`);
    if (type > 3) throw data.fault(`has a cel of the unknown type ${String(type)}`, 'UNSUPPORTED');
    const content = type === 1 ? frames[data.u16()]?.cels.get(index) : this.#celContent(data, type);
    if (!content) throw data.fault('has a cel that is linked to a frame with none');
    if ((kind === 'tilemap') !== (content.tileBits !== undefined))
      throw data.fault(`has the wrong kind of cel for its ${kind} layer`);
    const cel = { ...content, x, y, opacity, zIndex };
    frame.cels.set(index, cel);
    return [cel.userData];
  }

  #celContent(data: Cursor, type: number): Pick<Cel, 'image' | 'tileBits' | 'userData'> {
    const [width, height] = [data.u16(), data.u16()];
    const rest = (): Image => ({
      width,
      height,
      bytes: data.bytes(data.left),
      isCompressed: type !== 0,
      source: data,
    });
    if (type !== 3) return { image: rest(), userData: {} };
    const size = data.u16() / 8;
    const tileBits = { size, id: data.u32(), flipX: data.u32(), flipY: data.u32(), flipDiagonal: data.u32() };
    if (![1, 2, 4].includes(size)) throw data.fault(`has tiles of ${String(size * 8)} bits`);
    data.skip(10);
    return { image: rest(), tileBits, userData: {} };
  }

  #tags(data: Cursor): UserData[] {
    const count = data.u16();
    data.skip(8);
    return data.list(count, () => {
      const [from, to, direction = 'forward', repeat] = [
        data.u16(),
        data.u16(),
        directions[data.u8()],
        data.u16(),
      ];
      data.skip(10);
      const tag = { name: data.text(), from, to, direction, repeat, userData: {} };
      this.#sprite.tags.push(tag);
      return tag.userData;
    });
  }

  /** Gives the colours to write to, which earlier frames do not share. */
  #colorsOf(frame: Frame): Uint8Array {
    if (frame.palette === this.#sprite.frames.at(-2)?.palette) frame.palette = frame.palette.slice();
    return frame.palette;
  }

  #palette(data: Cursor, frame: Frame): void {
    this.#hasNewPalette = true;
    data.skip(4);
    const [first, last, colors] = [data.u32(), data.u32(), this.#colorsOf(frame)];
    data.skip(8);
    // A pixel can name no later one.
    for (let index = first; index <= Math.min(last, 255); index++) {
      const hasName = data.u16() & 1;
      colors.set(data.bytes(4), index * 4);
      if (hasName) data.text();
    }
  }

  #oldPalette(data: Cursor, frame: Frame, brightest: number): void {
    const colors = this.#colorsOf(frame);
    const channel = (): number => Math.round((data.u8() * 255) / brightest);
    for (let packets = this.#hasNewPalette ? 0 : data.u16(), index = 0; packets > 0; packets--) {
      index += data.u8();
      for (let left = data.u8() || 256; left > 0; left--, index++) {
        const color = [channel(), channel(), channel(), 255];
        if (index < 256) colors.set(color, index * 4);
      }
    }
  }

  #slice(data: Cursor): UserData[] {
    const [count, flags] = [data.u32(), data.u32()];
    data.skip(4);
    const name = data.text();
    const keys = data.list(count, () => ({
      frame: data.u32(),
      bounds: rectOf(data),
      center: flags & 1 ? centerOf(data) : undefined,
      pivot: flags & 2 ? { x: data.i32(), y: data.i32() } : undefined,
    }));
    const slice = { name, keys, userData: {} };
    this.#sprite.slices.push(slice);
    return [slice.userData];
  }

  #tileset(data: Cursor): UserData[] {
    const [id, flags, count, width, height] = [data.u32(), data.u32(), data.u32(), data.u16(), data.u16()];
    data.skip(16);
    data.text();
    if (flags & 1) data.skip(8);
    if (width === 0 || height === 0) throw data.fault('has a tileset whose tiles have no size');
    const bytes = flags & 2 ? data.bytes(data.u32()) : undefined;
    const image = bytes && { width, height: height * count, bytes, isCompressed: true, source: data };
    this.#sprite.tilesets.set(id, { count, width, height, image, isZeroEmpty: (flags & 4) !== 0 });
    return [];
  }
}

export function readSprite(file: Uint8Array): Sprite {
  const data = new Cursor(file, 'The file');
  data.skip(4);
  if (data.u16() !== 0xa5e0) throw data.fault("is not one of Aseprite's");
  const [frameCount, width, height, depth, flags, speed] = [
    data.u16(),
    data.u16(),
    data.u16(),
    data.u16(),
    data.u32(),
    data.u16(),
  ];
  data.skip(8);
  const transparentIndex = data.u8();
  data.skip(99);
  if (![8, 16, 32].includes(depth)) throw data.fault(`has the unknown colour depth ${String(depth)}`);
  if (frameCount * width * height === 0) throw data.fault('has no frames, or no size');
  if (Math.max(width, height) > maxSide || frameCount * width * height > maxPixels) {
    const limits = `at most ${String(maxSide)} pixels a side, and ${String(maxPixels)} in all frames`;
    throw data.fault(
      `has ${String(frameCount)} frames of ${String(width)}×${String(height)}, and may have ${limits}`,
      'LIMIT_EXCEEDED',
    );
  }
  const sprite: Sprite = {
    ...{ width, height, transparentIndex, bytesPerPixel: depth / 8, composesGroups: (flags & 2) !== 0 },
    ...{ frames: [], layers: [], tilesets: new Map(), tags: [], slices: [], userData: {} },
  };
  const reader = new ChunkReader(sprite, (flags & 1) !== 0);
  for (let number = 1; number <= frameCount; number++) {
    // Aseprite shows frames as counted from 1.
    const subject = `Frame ${String(number)}`;
    const chunks = data.part(subject);
    if (chunks.u16() !== 0xf1fa) throw chunks.fault('is damaged');
    const [oldCount, duration] = [chunks.u16(), chunks.u16() || speed];
    chunks.skip(2);
    const frame = {
      duration,
      cels: new Map(),
      palette: sprite.frames.at(-1)?.palette ?? new Uint8Array(1024),
    };
    sprite.frames.push(frame);
    for (let left = chunks.u32() || oldCount; left > 0; left--) reader.read(chunks.part(subject), frame);
  }
  return sprite;
}
