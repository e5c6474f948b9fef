// The physics libraries. Each is loaded only in its own page, and keeps its own defaults unless said.

import type * as Rapier from '@dimforge/rapier2d-compat';
import type { HeapedBox } from '../scenes/heaps.js';
import { pit, type Box } from '../scenes/worlds.js';
import type { Contender } from '../scripts.js';
import { tickSeconds } from '../stage.js';

export interface Solver {
  /** Steps, and copies each box's x, y and angle to `poses`. */
  step(poses: Float64Array): void;
  free?(): void;
}

/** Builds a world for each round. Lengths reach `build` divided by `unit` pixels. */
export function inPit(
  unit: number,
  build: (walls: Box[], boxes: Box[], gravity: number) => Solver | Promise<Solver>,
): Required<Pick<Contender, 'pit'>> {
  const scaled = (boxes: readonly Box[]): Box[] =>
    boxes.map(({ x, y, width, height }) => ({
      x: x / unit,
      y: y / unit,
      width: width / unit,
      height: height / unit,
    }));
  return {
    pit({ boxes }) {
      const poses = new Float64Array(boxes.length * 3);
      const read = () =>
        boxes.map((_, index) => {
          const [x = NaN, y = NaN, angle = NaN] = poses.subarray(3 * index);
          return { x: x * unit, y: y * unit, angle };
        });
      let solver: Solver | undefined;
      return {
        async prepare(frame) {
          if (frame > 0) return;
          solver?.free?.();
          solver = await build(scaled(pit.walls), scaled(boxes), pit.gravity / unit);
        },
        frame: () => solver?.step(poses),
        // One more step shows how fast each still moves, whatever velocity its solver claims.
        positions() {
          const before = read();
          solver?.step(poses);
          return read().map(({ x, y, angle }, index): HeapedBox => {
            const way = Math.hypot(x - (before[index]?.x ?? NaN), y - (before[index]?.y ?? NaN));
            return { x, y, angle, speed: way / tickSeconds };
          });
        },
      };
    },
  };
}

/** Returns where the next pose goes. */
export function put(
  poses: Float64Array,
  at: number,
  { x, y }: { x: number; y: number },
  angle: number,
): number {
  poses[at] = x;
  poses[at + 1] = y;
  poses[at + 2] = angle;
  return at + 3;
}

/** Orrery sets Box2D's tolerances for this many pixels to a metre. */
const metre = 16;
const { friction } = pit;

export async function matter(): Promise<Contender> {
  const { Bodies, Composite, Engine } = (await import('matter-js')).default;
  return inPit(1, (walls, boxes, gravity) => {
    // The others all let bodies sleep. With one step a tick, no number of iterations gives a sound heap.
    const substeps = 2;
    const engine = Engine.create({
      enableSleeping: true,
      positionIterations: 8,
      gravity: { x: 0, y: gravity, scale: 1e-6 },
    });
    const make = (isStatic: boolean) => (box: Box) =>
      Bodies.rectangle(box.x, box.y, box.width, box.height, { isStatic, frictionAir: 0 });
    const bodies = boxes.map(make(false));
    Composite.add(engine.world, [...walls.map(make(true)), ...bodies]);
    return {
      step(poses) {
        for (let step = 0; step < substeps; step++) Engine.update(engine, (tickSeconds * 1000) / substeps);
        let at = 0;
        for (const body of bodies) at = put(poses, at, body.position, body.angle);
      },
    };
  });
}

export async function planck(): Promise<Contender> {
  const library = await import('planck');
  return inPit(metre, (walls, boxes, gravity) => {
    const world = new library.World({ gravity: { x: 0, y: gravity } });
    const make = (type: 'static' | 'dynamic') => (box: Box) => {
      const body = world.createBody({ type, position: { x: box.x, y: box.y } });
      body.createFixture(new library.Box(box.width / 2, box.height / 2), { density: 1, friction });
      return body;
    };
    walls.forEach(make('static'));
    const bodies = boxes.map(make('dynamic'));
    return {
      step(poses) {
        world.step(tickSeconds, 8, 3);
        let at = 0;
        for (const body of bodies) at = put(poses, at, body.getPosition(), body.getAngle());
      },
    };
  });
}

export async function rapier(simd: boolean): Promise<Contender> {
  const library = (await (simd
    ? import('@dimforge/rapier2d-simd-compat')
    : import('@dimforge/rapier2d-compat'))) as unknown as typeof Rapier;
  await library.init();
  const { World, RigidBodyDesc, ColliderDesc } = library;
  return inPit(metre, (walls, boxes, gravity) => {
    const world = new World({ x: 0, y: gravity });
    const make = (type: 'fixed' | 'dynamic') => (box: Box) => {
      const body = world.createRigidBody(RigidBodyDesc[type]().setTranslation(box.x, box.y));
      world.createCollider(ColliderDesc.cuboid(box.width / 2, box.height / 2).setFriction(friction), body);
      return body;
    };
    walls.forEach(make('fixed'));
    const bodies = boxes.map(make('dynamic'));
    const scratch = { x: 0, y: 0 };
    return {
      step(poses) {
        world.step();
        let at = 0;
        for (const body of bodies) at = put(poses, at, body.translation(scratch), body.rotation());
      },
      free: () => world.free(),
    };
  });
}

/** With SIMD, on one thread like the rest. */
export async function box2d3(): Promise<Contender> {
  const b2 = await (await import('box2d3-wasm')).default({ pthreadCount: 0 });
  return inPit(metre, (walls, boxes, gravity) => {
    const worldDefinition = b2.b2DefaultWorldDef();
    worldDefinition.gravity.Set(0, gravity);
    const world = b2.b2CreateWorld(worldDefinition);
    const shape = b2.b2DefaultShapeDef();
    shape.material.friction = friction;
    const make = (type: 'b2_staticBody' | 'b2_dynamicBody') => (box: Box) => {
      const definition = b2.b2DefaultBodyDef();
      definition.type = b2.b2BodyType[type];
      definition.position.Set(box.x, box.y);
      const body = b2.b2CreateBody(world, definition);
      b2.b2CreatePolygonShape(body, shape, b2.b2MakeBox(box.width / 2, box.height / 2));
      return body;
    };
    walls.forEach(make('b2_staticBody'));
    const bodies = boxes.map(make('b2_dynamicBody'));
    return {
      step(poses) {
        b2.b2World_Step(world, tickSeconds, 4);
        let at = 0;
        for (const body of bodies) {
          const [position, rotation] = [b2.b2Body_GetPosition(body), b2.b2Body_GetRotation(body)];
          at = put(poses, at, position, rotation.GetAngle());
          position.delete();
          rotation.delete();
        }
      },
      free: () => b2.b2DestroyWorld(world),
    };
  });
}

/** The version inside Orrery, with the same iterations. */
export async function box2d2(): Promise<Contender> {
  const b2 = await (
    (
      await import('box2d-wasm')
    ).default as unknown as () => Promise<typeof Box2D & EmscriptenModule>
  )();
  return inPit(metre, (walls, boxes, gravity) => {
    const world = new b2.b2World(new b2.b2Vec2(0, gravity));
    const [definition, shape] = [new b2.b2BodyDef(), new b2.b2PolygonShape()];
    const make = (type: number) => (box: Box) => {
      definition.type = type;
      definition.position.Set(box.x, box.y);
      shape.SetAsBox(box.width / 2, box.height / 2);
      const body = world.CreateBody(definition);
      body.CreateFixture(shape, 1).SetFriction(friction);
      // The position is a live view.
      return { body, position: body.GetPosition() };
    };
    walls.forEach(make(b2.b2_staticBody));
    const bodies = boxes.map(make(b2.b2_dynamicBody));
    return {
      step(poses) {
        world.Step(tickSeconds, 8, 3);
        let at = 0;
        for (const { body, position } of bodies) at = put(poses, at, position, body.GetAngle());
      },
      free: () => b2.destroy(world),
    };
  });
}
