// Writes Aseprite's own files, by its specification.

import { deflateSync } from 'node:zlib';

function number(method, size) {
  return (value) => {
    const bytes = Buffer.alloc(size);
    bytes[method](value);
    return bytes;
  };
}
export const [u8, u16, i16] = [
  number('writeUInt8', 1),
  number('writeUInt16LE', 2),
  number('writeInt16LE', 2),
];
export const [u32, i32] = [number('writeUInt32LE', 4), number('writeInt32LE', 4)];
export const text = (value) => join(u16(Buffer.byteLength(value)), Buffer.from(value));
const zeros = (count) => Buffer.alloc(count);
const join = (...parts) => Buffer.concat(parts.flat(Infinity));
const sized = (...parts) => join(u32(join(parts).length + 4), parts);
const chunk = (type, ...parts) => sized(u16(type), parts);
const packed = (values) => deflateSync(Buffer.isBuffer(values) ? values : Buffer.from(values.flat()));

export const layer = (name, { flags = 1, type = 0, depth = 0, blend = 0, opacity = 255 } = {}) =>
  chunk(
    0x2004,
    [flags, type, depth, 0, 0, blend].map(u16),
    u8(opacity),
    zeros(3),
    text(name),
    type === 2 ? u32(0) : [],
  );

const celOf = (index, type, { x = 0, y = 0, opacity = 255, z = 0 }, ...rest) =>
  chunk(0x2005, u16(index), i16(x), i16(y), u8(opacity), u16(type), i16(z), zeros(5), rest);

/** `pixels` are lists of bytes, by default in one row. */
export function cel(index, pixels, { width = pixels.length, height = 1, isRaw = false, ...place } = {}) {
  return celOf(
    index,
    isRaw ? 0 : 2,
    place,
    u16(width),
    u16(height),
    isRaw ? Buffer.from(pixels.flat()) : packed(pixels),
  );
}

export const linkedCel = (index, frame) => celOf(index, 1, {}, u16(frame));

export const flips = { x: 0x80000000, y: 0x40000000, diagonal: 0x20000000 };
export const tilesCel = (index, tiles) =>
  celOf(
    index,
    3,
    {},
    [tiles.length, 1, 32].map(u16),
    [0x1fffffff, flips.x, flips.y, flips.diagonal].map(u32),
    zeros(10),
    packed(join(tiles.map(u32))),
  );

/** Tile 0 is empty, and tile 1 has these four pixels. */
export function tileset(pixels) {
  const data = packed([...Array(16).fill(0), ...pixels.flat()]);
  return chunk(
    0x2023,
    [0, 6, 2].map(u32),
    [2, 2, 1].map(u16),
    zeros(14),
    text('Tiles'),
    u32(data.length),
    data,
  );
}

export const palette = (colors) =>
  chunk(
    0x2019,
    [colors.length, 0, colors.length - 1].map(u32),
    zeros(8),
    colors.map((color) => [u16(0), Buffer.from(color)]),
  );

export const tags = (...all) =>
  chunk(
    0x2018,
    u16(all.length),
    zeros(8),
    all.map(([name, from, to, direction = 0, repeat = 0]) => [
      u16(from),
      u16(to),
      u8(direction),
      u16(repeat),
      zeros(10),
      text(name),
    ]),
  );

export const slice = (name, rect) => chunk(0x2022, [1, 0, 0].map(u32), text(name), [0, ...rect].map(i32));

/** Each property is [name, type, bytes]. */
export function userData(words, properties) {
  if (!properties) return chunk(0x2020, u32(1), text(words));
  const map = properties.map(([name, type, value]) => [text(name), u16(type), value]);
  return chunk(0x2020, u32(5), text(words), sized([1, 0, properties.length].map(u32), map));
}

/** Each frame is a list of chunks. */
export function spriteFile(
  frames,
  { size: [width, height] = [1, 1], depth = 32, flags = 1, transparent = 0, duration = 100 } = {},
) {
  return sized(
    [0xa5e0, frames.length, width, height, depth].map(u16),
    [u32(flags), zeros(10), u8(transparent), zeros(99)],
    frames.map((chunks) => sized([0xf1fa, chunks.length, duration, 0].map(u16), u32(chunks.length), chunks)),
  );
}
