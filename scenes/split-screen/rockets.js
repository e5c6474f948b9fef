import { reach } from './arena.js';

export const starsToWin = 5;

const players = [
  { name: 'Red', color: '#ff6b7a', home: [-290, 0] },
  { name: 'Blue', color: '#4cc3ff', home: [290, 0] },
];
const radius = 15;

export function createRockets(game, scene) {
  const { math, sound } = game;
  const star = scene.find('Star');
  const distance = (a, b) => math.hypot(a.x - b.x, a.y - b.y);
  const along = (angle, length) => ({ x: math.cos(angle) * length, y: math.sin(angle) * length });

  /** Pushes a rocket out by `depth` along a direction, and turns back its speed against that. */
  function bounce(rocket, normal, depth) {
    if (depth <= 0) return;
    const { velocity } = rocket.get('Motion');
    const impact = Math.max(0, -(velocity.x * normal.x + velocity.y * normal.y));
    for (const axis of ['x', 'y']) {
      rocket.position[axis] += normal[axis] * depth;
      velocity[axis] += normal[axis] * impact * 1.8;
    }
    if (impact > 60) rocket.get('Pilot').jolt();
  }

  game.defineComponent('Pilot', {
    needs: ['Motion'],
    fields: {
      player: { type: 'integer' },
      color: { type: 'color' },
      home: [0, 0],
      stars: { type: 'integer' },
      reload: { type: 'duration' },
      thrusting: false,
    },
    methods: {
      reset() {
        this.entity.get('Motion').velocity = [0, 0];
        this.entity.rotation = -Math.PI / 2;
        this.entity.teleport(this.home);
        this.stars = 0;
      },
      jolt() {
        sound.play('sounds/bump.wav', { at: this.entity, rate: 0.8 + game.random() * 0.4 });
        for (const camera of scene.cameras) if (camera.player === this.player) camera.shake({ strength: 8 });
      },
      steer(dt) {
        const input = game.input.player(this.player);
        const { position } = this.entity;
        const { velocity } = this.entity.get('Motion');
        const heading = (this.entity.rotation += input.axis('left', 'right') * 3.6 * dt);
        this.thrusting = input.down('thrust');
        const push = along(heading, this.thrusting ? 520 : 0);
        for (const axis of ['x', 'y']) velocity[axis] += (push[axis] - velocity[axis] * 1.2) * dt;

        if (this.reload > 0 || !input.down('fire')) return;
        this.reload = 0.5;
        const Shape = { kind: 'capsule', size: [22, 6], fillGradient: ['white', this.color] };
        const components = { Shape, Motion: { velocity: along(heading, 800) }, Bolt: { from: this.entity } };
        scene.spawn({ components }, { position, rotation: heading, z: -1 });
        sound.play('sounds/zap.wav', { at: this.entity });
      },
    },

    update(rocket, dt) {
      const { position } = rocket;
      this.reload = Math.max(0, this.reload - dt);
      this.thrusting = false;
      if (game.states.current.name === 'race') this.steer(dt);
      rocket.get('SoundLoop').paused = !this.thrusting;
      rocket.children[0].active = this.thrusting;

      for (const planet of scene.query('Planet')) {
        const centre = planet.worldPosition;
        const away = along(math.atan2(position.y - centre.y, position.x - centre.x), 1);
        bounce(rocket, away, planet.get('Planet').radius + radius - distance(position, centre));
      }
      bounce(rocket, { x: -Math.sign(position.x), y: 0 }, Math.abs(position.x) + radius - reach);
      bounce(rocket, { x: 0, y: -Math.sign(position.y) }, Math.abs(position.y) + radius - reach);

      if (game.states.current.name !== 'race' || distance(position, star.position) > 36) return;
      sound.play('sounds/star.wav', { at: star, rate: 1 + this.stars * 0.12 });
      star.teleport(along(game.random() * 2 * Math.PI, 150 + game.random() * 500));
      star.tween({ from: { scale: 0 }, to: { scale: 1 }, duration: 0.5, ease: 'backOut', name: 'appear' });
      if (++this.stars === starsToWin) game.states.go('won', { winner: rocket });
    },

    // An arrowhead that points to the star. The context is in the rocket's own space.
    draw({ position, rotation }, ctx) {
      ctx.rotate(Math.atan2(star.position.y - position.y, star.position.x - position.x) - rotation);
      ctx.fillStyle = '#ffe36bb0';
      ctx.moveTo(66, 0);
      ctx.lineTo(50, -5);
      ctx.lineTo(50, 5);
      ctx.fill();
    },
  });

  // A bolt does no harm. It knocks the other rocket off its course.
  game.defineComponent('Bolt', {
    fields: { from: { type: 'entity' } },
    start: (bolt) => void bolt.after(0.7, 'spent'),
    onMessage: (bolt, message) => void (message === 'spent' && bolt.destroy()),
    update(bolt) {
      const rival = scene.query('Pilot').find((rocket) => rocket !== this.from);
      if (distance(bolt.position, rival.position) > radius + 8) return;
      rival.get('Motion').velocity = along(bolt.rotation, 420);
      rival.get('Pilot').jolt();
      bolt.destroy();
    },
  });

  const polygon = (points, fillGradient) => ({ kind: 'polygon', points, fillGradient });
  return players.map(({ name, color, home }, index) => {
    // prettier-ignore
    const hull = [[24, 0], [10, -9], [-4, -9], [-17, -17], [-12, 0], [-17, 17], [-4, 9], [10, 9]];
    // prettier-ignore
    const flame = [[-10, -8], [-48, 0], [-10, 8]];
    const components = {
      Shape: polygon(hull, { colors: [color, color, 'white'], from: [0, 0], to: [1, 0] }),
      Pilot: { player: index + 1, color, home },
      SoundLoop: { sound: 'sounds/engine.wav', spatial: true, paused: true, fade: 0.15 },
    };
    const parent = scene.spawn({ components }, { name });
    const fire = { colors: ['transparent', '#ff8a3c', '#fff3b0'], from: [0, 0], to: [1, 0] };
    scene.spawn({ components: { Shape: polygon(flame, fire) } }, { parent, z: -1 });
    const cockpit = { kind: 'ellipse', size: [11, 8], fill: '#141838' };
    scene.spawn({ components: { Shape: cockpit } }, { parent, position: [6, 0] });
    return parent;
  });
}
