// The forms of the built-in components' JSON fields. The core has these grammars only as code that checks them, so
// tests/node/editor/inspector-forms.test.js holds every type, key and starting value here to what the core accepts.

import { isData, type Data } from '../../../../tooling/document/records.js';
import type {
  ChoiceForm,
  Form,
  ListForm,
  Member,
  Members,
  PlainForm,
  RangeForm,
  RecordForm,
} from './form.js';

const plain = (type: PlainForm['type'], min?: number, max?: number): PlainForm => ({
  kind: 'plain',
  type,
  min,
  max,
});
const oneOf = (...options: string[]): PlainForm => ({ kind: 'plain', type: 'enum', options });
const range = (of: PlainForm): RangeForm => ({ kind: 'range', of });
const several = (of: PlainForm): ListForm => ({ kind: 'list', of, min: 1, allowsBare: true });
const may = (form: Form, start: unknown, doc: string, ...rivals: string[]): Member => ({
  form,
  start,
  doc,
  rivals,
});
const must = (...member: Parameters<typeof may>): Member => ({ ...may(...member), isRequired: true });

const amount = plain('number', 0);
const positive = plain('number', 0.001);
const share = plain('number', 0, 1);
const whole = plain('integer', 0);
const angle = plain('angle');
const vector = plain('vector2');
const size = plain('vector2', 0);
const color = plain('color');
const flag = plain('boolean');
const frames: Form = { kind: 'frames' };

const ends = {
  total: may(whole, 100, 'Ends after so many particles.'),
  duration: may(plain('duration', 0), 1, 'Ends after so long.'),
};
const counter: ChoiceForm = {
  kind: 'choice',
  allowsNone: true,
  types: {
    blast: { count: must(whole, 50, 'Released at once, in the first tick.') },
    steady: { rate: must(amount, 20, 'Particles a second.'), ...ends },
    pulse: {
      count: must(whole, 10, 'Released at the start of each period.'),
      period: must(plain('duration', 0.001), 0.5, 'From one release to the next.'),
      ...ends,
    },
    random: { rate: must(range(positive), [5, 20], 'Each gap is between those of two rates.'), ...ends },
  },
};

const at = may(vector, [0, 0], 'Its centre.');
const sector = {
  at,
  angle: may(angle, '-90deg', 'The direction of a sector; -90° is up.'),
  spread: may(plain('angle', 0, 2 * Math.PI), '60deg', 'The width of a sector.'),
};
const areas = {
  rectangle: { size: must(size, [64, 64], 'Its width and height.'), at },
  disc: { radius: must(amount, 32, 'From its centre to its edge.'), ...sector },
  ring: { radius: must(range(amount), [24, 32], 'Inner and outer, or one for a circle.'), ...sector },
};
const zone: ChoiceForm = {
  kind: 'choice',
  expand: (value) =>
    Array.isArray(value) || (isData(value) && 'x' in value) ? { type: 'point', at: value } : undefined,
  types: {
    point: { at: must(vector, [0, 0], 'The one point.') },
    line: { from: may(vector, [0, 0], 'One end.'), to: must(vector, [64, 0], 'The other end.') },
    ...areas,
  },
};

const animation: RecordForm = {
  kind: 'record',
  members: {
    image: must(plain('asset'), '', 'An atlas, or a grid of frames.'),
    columns: may(plain('integer', 1, 256), 1, 'Of a grid.'),
    rows: may(plain('integer', 1, 256), 1, 'Of a grid.'),
    clip: may(plain('string'), '', "One of the atlas's animations.", 'frames'),
    frames: may(frames, [0], 'Numbers, with commas between.'),
    rate: may(plain('number', 0, 1000), 12, 'Frames a second. Without it, it plays once over a life.'),
    randomStart: may(flag, true, 'Each particle starts at any frame.'),
  },
};
const initializers: RecordForm = {
  kind: 'record',
  members: {
    position: may(zone, { type: 'disc', radius: 16 }, "Where they are born, in the entity's space."),
    velocity: may(zone, { type: 'disc', radius: 60 }, 'Pixels a second.'),
    lifetime: may(
      { ...range(plain('duration', 0.001)), endless: 'forever' },
      [0.5, 1],
      'How long each lives.',
    ),
    scale: may(range(amount), [0.5, 1], 'Multiplies the size.'),
    rotation: may(range(angle), [0, '360deg'], 'How each is turned at birth.'),
    spin: may(range(angle), ['-180deg', '180deg'], 'The turn in each second.'),
    alpha: may(range(share), [0.5, 1], '0 is invisible.'),
    color: may(several(color), '#ffb454', 'Each takes a mix from anywhere along the list.', 'palette'),
    palette: may(several(color), ['#ff6b7a', '#6cc2ff'], 'Each takes one of these colours.'),
    size: may(positive, 4, 'The width in pixels at a scale of 1.'),
    shape: may(oneOf('square', 'circle', 'glow'), 'circle', 'In place of an image.', 'image', 'animation'),
    image: may(several(plain('asset')), '', 'Each takes one of these pictures.', 'animation'),
    animation: may(animation, { image: '' }, 'Frames that each particle plays.'),
  },
};

const curves = ['quad', 'cubic', 'quart', 'quint', 'sine', 'expo', 'circ', 'back', 'elastic', 'bounce'];
/** The core does not list them, so a test compares the two. */
export const easings = [
  'linear',
  ...curves.flatMap((curve) => ['In', 'Out', 'InOut'].map((end) => curve + end)),
];
const ease = may(oneOf(...easings), 'quadOut', 'Bends the time of a life.');
const space = may(
  oneOf('local', 'world'),
  'world',
  "Whether its place is in the entity's space or the scene's.",
);
const approach = may(amount, 1, 'At 1, closes 63% of the gap each second.');
const overLife = (of: PlainForm, from: unknown, to: unknown, values: unknown[]): Members => ({
  from: may(of, from, 'The multiplier at birth.'),
  to: { ...may(of, to, 'The multiplier at death.'), isRequired: of === color },
  values: may(several(of), values, 'Multipliers, spread evenly over a life.', 'from', 'to'),
  ease,
});
const action: ChoiceForm = {
  kind: 'choice',
  types: {
    move: {},
    rotate: {},
    align: {},
    accelerate: { by: must(vector, [0, 200], 'Added to the velocity each second.') },
    friction: { amount: must(amount, 50, 'Taken off the speed each second.') },
    drag: { amount: must(amount, 1, 'At 1, the speed falls to 37% each second.') },
    drift: { by: must(vector, [200, 200], 'The most that a random acceleration can be.') },
    gravityWell: {
      strength: must(plain('number'), 200, 'The pull at `radius`. Below 0 it repels.'),
      at,
      radius: may(positive, 50, 'Where the pull is strongest.'),
      space,
    },
    targetVelocity: { velocity: must(vector, [0, -50], 'What it tends to.'), rate: approach },
    targetScale: { scale: must(amount, 2, 'What it tends to.'), rate: approach },
    deathZone: {
      zone: must(
        { kind: 'choice', types: areas },
        { type: 'rectangle', size: [128, 16], at: [0, 64] },
        'Particles in it are removed.',
      ),
      outside: may(flag, true, 'Removes those that are not in it instead.'),
      space,
    },
    bounce: {
      size: must(size, [128, 128], 'Of the box that keeps them in.'),
      at,
      restitution: may(share, 0.5, 'The share of its speed that a particle keeps.'),
      space,
    },
    age: { ease: { ...ease, start: 'linear' } },
    fade: overLife(share, 1, 0, [0, 1, 0]),
    scale: overLife(amount, 1, 0, [0, 1, 0]),
    color: overLife(color, '#ffffff', '#ff4020', ['#ffffff', '#ffb454', '#ff4020']),
  },
};

const ramp = {
  colors: must({ kind: 'list', of: color, min: 2, max: 32 }, ['#6cc2ff', '#1b2a6b'], 'From 2 to 32.'),
  stops: may({ kind: 'list', of: share, min: 2, isFixed: true }, [], "Each colour's place, in rising order."),
};

function withStopForEachColor(value: Data): Data {
  const { colors, stops } = value;
  if (!Array.isArray(colors) || !Array.isArray(stops) || stops.length === colors.length) return value;
  return { ...value, stops: colors.map((_, index) => Number((index / (colors.length - 1)).toFixed(3))) };
}

const gradient: ChoiceForm = {
  kind: 'choice',
  allowsNone: true,
  expand: (value) => ({ type: 'linear', ...(isData(value) ? value : { colors: value }) }),
  mend: withStopForEachColor,
  types: {
    linear: {
      ...ramp,
      from: may(vector, [0.5, 0], 'Its start, as shares of the box.'),
      to: may(vector, [0.5, 1], 'Its end, as shares of the box.'),
    },
    radial: {
      ...ramp,
      center: may(vector, [0.5, 0.5], 'As shares of the box.'),
      radius: may(positive, 1, "A share of half the box's longer side."),
    },
  },
};

const clip: RecordForm = {
  kind: 'record',
  expand: (value) => (Array.isArray(value) ? { frames: value } : undefined),
  members: {
    frames: must(frames, [0], 'Numbers or names, with commas between.', 'from', 'to'),
    from: must(whole, 0, 'The first frame.'),
    to: must(whole, 0, 'The last frame.'),
    rate: may(plain('number', 0.001, 1000), 12, 'Frames a second.'),
    direction: may(
      oneOf('forward', 'reverse', 'pingpong', 'pingpongReverse'),
      'pingpong',
      'The order of play.',
    ),
    repeat: may(whole, 1, 'Passes to play before it ends.'),
  },
};

export const builtInForms: Readonly<Record<string, Form | undefined>> = {
  'Emitter.counter': counter,
  'Emitter.initializers': initializers,
  'Emitter.actions': { kind: 'list', of: action, min: 0 },
  'Shape.fillGradient': gradient,
  'Shape.strokeGradient': gradient,
  'Backdrop.gradient': gradient,
  'Animation.clips': { kind: 'named', of: clip, noun: 'clip' },
};
