// What each kind of scene hands its contenders, does before each frame, and demands of the outcome.

import type { GrowthTask } from '../growth.js';
import type { Kind, Setting } from '../scenes.js';
import { gem, softGem, tileset, whiteSquare } from './art.js';
import { hordeOf, notApart, notDrifted, notSurrounding } from './scenes/crowds.js';
import { torchesOf, type Torch } from './scenes/dungeon.js';
import { Flock, type Member } from './scenes/flock.js';
import { notHeaped, notSound, type HeapedBox } from './scenes/heaps.js';
import { fallingBoxes, mapLayers, scatter, stride, sway, type Box } from './scenes/worlds.js';
import type { Entry, Point, Stage } from './stage.js';

/** A `view` is the top left corner of what shows. It and `members` change before each frame. */
interface Content {
  sprites: { members: readonly Member[] };
  particles: object;
  platformer: object;
  lights: { torches: readonly Torch[] };
  map: { layers: number[][]; view: Point };
  still: { points: Point[]; view: Point };
  hooks: { points: Point[] };
  spawning: { points: Point[] };
  growth: { task: GrowthTask };
  pit: { boxes: Box[] };
  seek: { boxes: Box[] };
  chase: object;
  rollback: object;
  horde: { points: Point[] };
  gathering: object;
  pile: object;
}

export type StageOf<K extends Kind> = Stage & Content[K];

/** How a contender sets up each kind of scene that it has the features for. */
export type Contender = { readonly [K in Kind]?: (stage: StageOf<K>) => Entry | Promise<Entry> };

export interface Script<K extends Kind> {
  readonly content: Content[K];
  readonly advance?: () => void;
  /** What is wrong with the contender's objects after so many frames, if anything. */
  readonly faultOf?: (positions: readonly Point[], frames: number) => string | false;
}

export const imageFor = ({ kind, side, isSoft }: Setting): Promise<HTMLImageElement> =>
  kind === 'map' ? tileset(side) : kind === 'particles' ? whiteSquare(side) : (isSoft ? softGem : gem)(side);

function misplaced(positions: readonly Point[], points: readonly Point[], ticks: number): string | false {
  const isAt = ({ x, y }: Point, index: number): boolean =>
    positions[index]?.x === x + stride.x * ticks && positions[index].y === y + stride.y * ticks;
  if (positions.length !== points.length) return `it has ${positions.length} objects`;
  return !points.every(isAt) && 'its objects are not where they should be';
}

export const scripts: { [K in Kind]: (scene: Setting) => Script<K> } = {
  sprites(scene) {
    const flock = new Flock(scene);
    return { content: { members: flock.members }, advance: flock.move.bind(flock) };
  },
  particles: ({ count }) => ({
    content: {},
    faultOf: ({ length }) => Math.abs(length / count - 1) > 0.02 && `it has ${length} particles`,
  }),
  lights(scene) {
    const { all, move } = torchesOf(scene);
    return { content: { torches: all }, advance: move };
  },
  platformer: () => ({ content: {} }),
  map(scene) {
    const view = { x: 4000, y: 4000 };
    const last = scene.count * scene.side - Math.max(...scene.size);
    const advance = (): void => {
      view.x = (view.x + 5) % last;
      view.y = (view.y + 3) % last;
    };
    return { content: { layers: mapLayers(scene), view }, advance };
  },
  still(scene) {
    const view = { x: 0, y: 0 };
    let frame = 0;
    const advance = (): void => {
      view.x = 4 * scene.size[0] + (++frame % sway);
      view.y = 4 * scene.size[1];
    };
    advance();
    return { content: { points: scatter(scene, 10), view }, advance };
  },
  hooks(scene) {
    const points = scatter(scene, 1);
    return { content: { points }, faultOf: (positions, frames) => misplaced(positions, points, frames) };
  },
  spawning(scene) {
    const points = scatter(scene, 1);
    const advance = (): void => {
      for (const point of points) point.x++;
    };
    return { content: { points }, advance, faultOf: (positions) => misplaced(positions, points, 0) };
  },
  growth: ({ task = 'timers' }) => ({ content: { task } }),
  pit: (scene) => ({
    content: { boxes: fallingBoxes(scene) },
    faultOf: (positions) => notHeaped(positions, scene) || notSound(positions as HeapedBox[], scene),
  }),
  seek: (scene) => ({
    content: { boxes: fallingBoxes(scene) },
    faultOf: (positions) => notHeaped(positions, scene),
  }),
  rollback: () => ({ content: {}, faultOf: ({ length }) => length === 0 && 'it has no bodies' }),
  chase: () => ({ content: {}, faultOf: ({ length }) => length === 0 && 'it has no chasers' }),
  horde: (scene) => ({
    content: { points: hordeOf(scene) },
    faultOf: (positions) => notSurrounding(positions, scene),
  }),
  gathering: (scene) => ({ content: {}, faultOf: (shifts) => notDrifted(shifts, scene) }),
  pile: (scene) => ({
    content: {},
    faultOf: (positions) => notApart(positions, scene),
  }),
};
