// Effects to start from. They need no image, and suit a game whose characters are some 16 to 32 pixels tall.

const cone = (speeds: readonly number[], spread: number) => ({
  type: 'ring',
  radius: speeds,
  angle: '-90deg',
  spread: `${spread}deg`,
});

/** The fields of an Emitter, by the name of the effect. */
export const emitterPresets: Readonly<Record<string, Record<string, unknown>>> = {
  Fire: {
    counter: { type: 'steady', rate: 70 },
    initializers: {
      shape: 'glow',
      size: 18,
      lifetime: [0.5, 0.9],
      position: { type: 'rectangle', size: [14, 2] },
      velocity: cone([10, 25], 30),
    },
    actions: [
      { type: 'accelerate', by: [0, -60] },
      { type: 'drift', by: [250, 0] },
      { type: 'color', values: ['#ffd36b', '#ff7a1a', '#d92b0b', '#551010'] },
      { type: 'scale', values: [0.7, 1, 0.6, 0.2] },
      { type: 'fade', values: [0, 0.7, 0.5, 0.3, 0] },
    ],
    blend: 'add',
    prewarm: 1,
  },
  Smoke: {
    counter: { type: 'steady', rate: 14 },
    initializers: {
      shape: 'glow',
      size: 20,
      lifetime: [2, 3],
      color: ['#777b85', '#b4b8c2'],
      velocity: cone([14, 24], 25),
    },
    actions: [
      { type: 'accelerate', by: [4, 0] },
      { type: 'drift', by: [60, 0] },
      { type: 'scale', from: 0.5, to: 2 },
      { type: 'fade', values: [0, 0.6, 0.4, 0.2, 0] },
    ],
    prewarm: 3,
  },
  Sparks: {
    counter: { type: 'steady', rate: 80 },
    initializers: { size: 1.5, lifetime: [0.4, 0.9], velocity: cone([60, 140], 70) },
    actions: [
      { type: 'accelerate', by: [0, 280] },
      { type: 'color', values: ['#ffffff', '#ffd24a', '#ff5a1a'] },
      { type: 'fade', ease: 'cubicIn' },
    ],
    blend: 'add',
  },
  Explosion: {
    counter: { type: 'blast', count: 70 },
    initializers: { shape: 'glow', size: 18, lifetime: [0.3, 0.8], velocity: { type: 'disc', radius: 150 } },
    actions: [
      { type: 'drag', amount: 4 },
      { type: 'color', values: ['#ffffff', '#ffa52e', '#d92b0b'] },
      { type: 'fade' },
    ],
    blend: 'add',
  },
  Confetti: {
    counter: { type: 'blast', count: 90 },
    initializers: {
      size: 3,
      lifetime: [1.2, 2],
      spin: [-12, 12],
      palette: ['#ff5d73', '#ffd24a', '#5fd68b', '#6cc2ff', '#c39bff'],
      velocity: cone([70, 230], 80),
    },
    actions: [
      { type: 'accelerate', by: [0, 130] },
      { type: 'drag', amount: 2.5 },
      { type: 'fade', ease: 'cubicIn' },
    ],
  },
  Rain: {
    counter: { type: 'steady', rate: 320 },
    initializers: {
      size: 1.5,
      lifetime: 0.8,
      alpha: [0.4, 0.9],
      color: '#9cc8ff',
      position: { type: 'line', from: [-160, -100], to: [200, -100] },
      velocity: { type: 'line', from: [-40, 240], to: [-50, 300] },
    },
    prewarm: 1,
  },
  Snow: {
    counter: { type: 'steady', rate: 30 },
    initializers: {
      shape: 'circle',
      size: 2.5,
      lifetime: 8,
      scale: [0.5, 1.3],
      alpha: [0.5, 1],
      position: { type: 'line', from: [-170, -100], to: [170, -100] },
      velocity: [0, 26],
    },
    actions: [
      { type: 'targetVelocity', velocity: [0, 26] },
      { type: 'drift', by: [160, 40] },
      { type: 'fade', values: [1, 1, 1, 1, 0] },
    ],
    prewarm: 8,
  },
};
