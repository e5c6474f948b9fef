// Orrery in the scenes of crowds, where it is compared with itself.

import type * as Orrery from '../../../../web/index.js';
import type { Gathered } from '../../crowd-scenes.js';
import { createGame } from '../built.js';
import { crowdSpeed, disc, driftOf } from '../scenes/crowds.js';
import type { Contender, StageOf } from '../scripts.js';
import type { Entry, Point } from '../stage.js';

type Components = Record<string, Record<string, unknown>>;

/** Each round has a new game, with a hero at `heroAt`. `populate` gives a tick's steering and the outcome. */
function inRounds(
  heroAt: Point,
  radius: number,
  populate: (add: (components: Components, position: Point) => Orrery.Entity) => {
    steer?: () => void;
    positions: () => Point[];
  },
): Entry {
  let game: Orrery.Game | undefined;
  let crowd: ReturnType<typeof populate> | undefined;
  return {
    async prepare(frame) {
      if (frame > 0) return;
      game?.destroy();
      game = await createGame({});
      const level = game.createScene('crowd');
      const add = (components: Components, position: Point) => level.spawn({ components }, { position });
      add({ Character: {}, Collider: { shape: 'circle', radius } }, heroAt);
      crowd = populate(add);
    },
    frame() {
      crowd?.steer?.();
      game?.step();
    },
    positions: () => crowd?.positions() ?? [],
  };
}

const horde =
  (mover: 'Character' | 'Body') =>
  ({ scene, points }: StageOf<'horde'>): Entry =>
    inRounds({ x: 0, y: 0 }, scene.side / 2, (add) => {
      const Collider = { shape: 'circle', radius: scene.side / 2, friction: 0 };
      const members = points.map((point) => {
        const entity = add({ [mover]: mover === 'Body' ? { fixedRotation: true } : {}, Collider }, point);
        return { position: entity.position, velocity: entity.get(mover)?.velocity as Point };
      });
      return {
        steer() {
          for (const { position, velocity } of members) {
            const { x, y } = position;
            const factor = -crowdSpeed.horde / Math.sqrt(x * x + y * y);
            velocity.x = x * factor;
            velocity.y = y * factor;
          }
        },
        positions: () => members.map(({ position }) => position.clone()),
      };
    });

const aloof = { layer: 'crowd', ignores: ['crowd'] };
const members: Record<Gathered, (velocity: Point) => Components> = {
  characters: (velocity) => ({ Character: { velocity }, Collider: aloof }),
  bullets: (velocity) => ({ Motion: { velocity }, Collider: { ...aloof, sensor: true } }),
  bodies: (velocity) => ({ Body: { velocity }, Collider: aloof }),
  sensors: (velocity) => ({ Motion: { velocity }, Collider: { sensor: true } }),
};

/** `pitch` is the distance between members as they start, in their sizes. */
const gathering =
  (pitch: number) =>
  ({ scene: { count, side, gathered = 'characters' } }: StageOf<'gathering'>): Entry =>
    inRounds({ x: 1e4, y: 0 }, side / 2, (add) => {
      const crowd = disc(count, pitch * side).map((start, index) => {
        const components = members[gathered](driftOf(index));
        components.Collider = { ...components.Collider, shape: 'circle', radius: side / 2 };
        return { start, position: add(components, start).position };
      });
      return {
        positions: () =>
          crowd.map(({ start, position }) => ({ x: position.x - start.x, y: position.y - start.y })),
      };
    });

/** Every frame is the first tick of a new game. */
const pile =
  (share: number) =>
  ({ scene: { count, side } }: StageOf<'pile'>): Entry => {
    const entry = inRounds({ x: 1e4, y: 0 }, side / 2, (add) => {
      const components = { Character: {}, Collider: { size: [side, side] } };
      const crowd = Array.from({ length: count * share }, () => add(components, { x: 0, y: 0 }));
      return { positions: () => crowd.map(({ position }) => position.clone()) };
    });
    return { ...entry, prepare: () => entry.prepare?.(0) };
  };

export const crowds: Contender = { horde: horde('Character'), gathering: gathering(0), pile: pile(1) };
export const quarterAsMany: Contender = { pile: pile(1 / 4) };
export const withBodies: Contender = { horde: horde('Body') };
export const spreadOut: Contender = { gathering: gathering(6) };
