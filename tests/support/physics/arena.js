import { seeded } from '../history/random-play.js';

/** A map of 8×4 tiles of 16 px, whose bottom row is floor. */
export const floorMap = (objects = []) =>
  JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    width: 8,
    height: 4,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [
      { firstgid: 1, name: 't', image: 'tiles.png', tilewidth: 16, tileheight: 16, tilecount: 2, columns: 2 },
    ],
    layers: [
      {
        type: 'tilelayer',
        name: 'Ground',
        width: 8,
        height: 4,
        data: [...Array(24).fill(0), ...Array(8).fill(1)],
      },
      { type: 'objectgroup', name: 'Things', objects },
    ],
  });

/** A game that uses physics, random numbers, spawning, a system, timers and input. */
export const arena = ({ speed = 120, onUpdate } = {}) => ({
  size: [320, 180],
  setup(game) {
    game.input.bind({ left: 'ArrowLeft', right: 'ArrowRight', fire: 'Space' });
    game.defineComponent('Hero', {
      needs: ['Character'],
      fields: { shots: 0, bumps: 0, luck: 0, last: { type: 'entity' } },
      start() {
        this.luck = game.random();
      },
      update(entity) {
        entity.get('Character').velocity.x = game.input.axis('left', 'right') * speed;
        onUpdate?.(entity, game);
        if (!game.input.pressed('fire')) return;
        this.shots++;
        this.last = entity.scene.spawn('Ball', { position: [entity.position.x, 40] });
        this.last.get('Body').velocity = [game.random() * 200 - 100, -100];
        this.last.after(2, 'expire');
      },
      onCollisionStart() {
        this.bumps++;
      },
    });
    game.defineComponent('Expiring', { onMessage: (entity) => entity.destroy() });
    game.define({
      Ball: { components: { Body: {}, Collider: { shape: 'circle', radius: 4 }, Expiring: {} } },
    });
    const scene = game.createScene('arena', { gravity: [0, 400] });
    scene.spawn({ name: 'Floor', position: [160, 170], components: { Collider: { size: [1e5, 20] } } });
    scene.spawn({
      name: 'Hero',
      position: [100 + game.random() * 100, 150],
      components: { Hero: {}, Collider: { size: [10, 20] } },
    });
    game.createSystem('census', {
      query: ['Body'],
      components: [
        {
          fields: { came: 0, went: 0 },
          update(system) {
            this.came += system.added.length;
            this.went += system.removed.length;
          },
        },
      ],
    });
  },
});

/** Presses and releases keys at random, and gives the hash after each tick, by tick. */
export function playRandomly(game, ticks, seed = 1, codes = ['ArrowLeft', 'ArrowRight', 'Space']) {
  const random = seeded(seed);
  const hashes = [];
  hashes[game.tick] = game.hash();
  for (let left = ticks; left > 0; left--) {
    for (const code of codes) if (random() < 0.06) game.input[random() < 0.5 ? 'press' : 'release'](code);
    game.step();
    hashes[game.tick] = game.hash();
  }
  return hashes;
}
