// A physics game for several players, which knows nothing of the network.

import { seeded } from '../history/random-play.js';

const keys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'Space'];

/** Each player rolls a ball about a pile of crates, and shoots. A shot bursts the crate that it hits, and another drops. */
export function arena({ crates = 12, players = { min: 2, max: 4 }, more } = {}) {
  return {
    size: [640, 360],
    players,
    async setup(game) {
      game.input.bind({ left: 'ArrowLeft', right: 'ArrowRight', jump: 'ArrowUp', fire: 'Space' });
      const scene = game.createScene('arena', { gravity: [0, 600] });
      const block = (position, size) =>
        scene.spawn({ components: { Shape: { size }, Collider: { size } } }, { position });
      block([320, 370], [700, 40]);
      block([-10, 0], [40, 2000]);
      block([650, 0], [40, 2000]);
      const size = [20, 20];
      const dropCrate = (position) =>
        scene.spawn(
          { components: { Shape: { size, fill: '#b85' }, Body: {}, Collider: { size }, Crate: {} } },
          { position },
        );

      game.defineComponent('Crate', {});
      game.defineComponent('Shot', {
        fields: { from: { type: 'entity' } },
        start: (shot) => void shot.after(0.8, 'spent'),
        onMessage: (shot, message) => void (message === 'spent' && shot.destroy()),
        onCollisionStart(shot, { other }) {
          if (!other.alive || !other.has('Crate')) return;
          if (this.from) this.from.get('Pilot').score++;
          other.destroy();
          shot.destroy();
          dropCrate([40 + game.random() * 560, 20]);
        },
      });
      game.defineComponent('Pilot', {
        fields: { player: 0, facing: 1, score: 0, presses: 0 },
        update(ball, dt) {
          const input = game.input.player(this.player);
          const { velocity } = ball.get('Body');
          const push = input.axis('left', 'right');
          velocity.x += (push * 200 - velocity.x) * 4 * dt;
          this.facing = Math.sign(push) || this.facing;
          if (input.pressed('jump') && ball.position.y > 250) velocity.y = -300;
          if (!input.pressed('fire')) return;
          this.presses++;
          const circle = { shape: 'circle', radius: 3 };
          const components = {
            Body: { velocity: [this.facing * 400, -60] },
            Collider: circle,
            Shot: { from: ball },
          };
          scene.spawn({ components }, { position: ball.position.plus([this.facing * 18, 0]) });
        },
      });
      game.createSystem('seats', {
        components: [
          {
            onMessage(system, message, data) {
              if (message === 'playerLeft') scene.find(`P${data.player}`).destroy();
              if (message !== 'playerJoined') return;
              const Shape = { kind: 'circle', radius: 12, fill: '#4cf' };
              const components = { Shape, Body: {}, Collider: { shape: 'circle', radius: 12 }, Pilot: data };
              scene.spawn({ components }, { name: `P${data.player}`, position: [70 * data.player, 60] });
            },
          },
        ],
      });
      for (let index = 0; index < crates; index++)
        dropCrate([200 + (index % 10) * 24, 338 - Math.floor(index / 10) * 21]);
      await more?.(game, scene);
    },
  };
}

/** Gives a function that, called once a frame, has a game's player change about six keys a second. */
export function masher(game, seed) {
  const random = seeded(seed);
  const held = new Set();
  return () => {
    if (random() > 0.1) return;
    const key = keys[Math.floor(random() * keys.length)];
    if (held.delete(key)) return game.input.release(key);
    held.add(key);
    game.input.press(key);
  };
}
