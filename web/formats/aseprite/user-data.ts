import type { Cursor } from './cursor.js';
import type { UserData } from './sprite.js';

const maxDepth = 128;

const point = (data: Cursor): object => ({ x: data.i32(), y: data.i32() });
const size = (data: Cursor): object => ({ width: data.i32(), height: data.i32() });

/** By their numbers in the file, from 1. */
const readers: readonly ((data: Cursor, depth: number) => unknown)[] = [
  (data) => data.u8() !== 0,
  (data) => data.i8(),
  (data) => data.u8(),
  (data) => data.i16(),
  (data) => data.u16(),
  (data) => data.i32(),
  (data) => data.u32(),
  (data) => data.u32() + data.i32() * 2 ** 32,
  (data) => data.u32() + data.u32() * 2 ** 32,
  (data) => data.i32() / 65536,
  (data) => data.f32(),
  (data) => data.f64(),
  (data) => data.text(),
  point,
  size,
  (data) => ({ ...point(data), ...size(data) }),
  readList,
  readProperties,
  (data) => Array.from(data.bytes(16), (byte) => byte.toString(16).padStart(2, '0')).join(''),
];

function readValue(data: Cursor, type: number, depth: number): unknown {
  const read = readers[type - 1];
  if (!read) throw data.fault(`has a property of the unknown type ${String(type)}`);
  if (depth > maxDepth) throw data.fault(`has properties over ${String(maxDepth)} deep`, 'LIMIT_EXCEEDED');
  return read(data, depth + 1);
}

function readList(data: Cursor, depth: number): unknown[] {
  const [count, sharedType] = [data.u32(), data.u16()];
  return data.list(count, () => readValue(data, sharedType || data.u16(), depth));
}

function readProperties(data: Cursor, depth: number): object {
  return Object.fromEntries(
    data.list(data.u32(), () => [data.text(), readValue(data, data.u16(), depth)] as const),
  );
}

export function readUserData(data: Cursor): UserData {
  const [flags, read]: [number, UserData] = [data.u32(), {}];
  if (flags & 1) read.data = data.text();
  if (flags & 2) data.skip(4);
  if (!(flags & 4)) return read;
  data.skip(4);
  // Any map but the first belongs to an extension of Aseprite.
  for (const [key, properties] of data.list(data.u32(), () => [data.u32(), readProperties(data, 0)] as const))
    if (key === 0) read.properties = properties;
  return read;
}
