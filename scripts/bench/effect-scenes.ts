import type { BenchScene } from './scenes.js';

/** Fields of `Sprite`, which the sprites take in turn. */
export type SpriteStyle = readonly Readonly<Record<string, string>>[];

const styled = (title: string, style: SpriteStyle): BenchScene => ({
  title,
  style,
  kind: 'sprites',
  size: [800, 600],
  count: 10_000,
  side: 16,
  turned: false,
  frames: 30,
  contenders: ['Orrery', 'Orrery with plain sprites'],
  targets: [{ within: 1.5, of: ['Orrery with plain sprites'] }],
});

export const effectScenes: Record<string, BenchScene> = {
  filled: styled('10,000 filled sprites', [{ fill: '#ff000080' }]),
  outlined: styled('10,000 outlined sprites', [{ outline: 'white' }]),
  restyled: styled('10,000 sprites, each styled unlike the one before', [
    { fill: 'white' },
    { outline: 'gold' },
    { fill: '#ff000080' },
    { fill: '#0000ff40', outline: 'black' },
  ]),
};
