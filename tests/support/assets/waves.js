/** A WAV file that holds each of `levels` in turn for `seconds`. A steady level is easy to measure. */
export function wave(levels, seconds = 0.1, channels = 1) {
  const rate = 8000;
  const each = Math.round(rate * seconds) * channels;
  const file = Buffer.alloc(44 + 2 * each * levels.length);
  file.write('RIFF....WAVEfmt ');
  file.write('data', 36);
  const header = {
    4: file.length - 8,
    16: 16,
    20: 1 + (channels << 16),
    24: rate,
    28: 2 * channels * rate,
    32: 0x100000 + 2 * channels,
  };
  for (const [at, value] of Object.entries({ ...header, 40: file.length - 44 }))
    file.writeUInt32LE(value, Number(at));
  for (let i = 0; i < each * levels.length; i++)
    file.writeInt16LE(Math.round(levels[Math.floor(i / each)] * 32767), 44 + 2 * i);
  return file;
}
