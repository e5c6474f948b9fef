// The game that made the save and the recording in tests/fixtures. It must stay as it is, or they prove nothing.

import { floorMap } from '../physics/arena.js';
import { aseprite, png } from '../assets/sheets.js';
import { wave } from '../assets/waves.js';

export const files = {
  'ground.tmj': floorMap(),
  'tiles.png': png(32, 16),
  'hero.png': png(24, 8),
  'hero.json': JSON.stringify(aseprite([100, 100, 100])),
  'late.json': JSON.stringify(aseprite([50, 50, 50])),
  'font.png': png(24, 8),
  'font.json': JSON.stringify({ image: 'font.png', glyphSize: [8, 8], characters: '012' }),
  'tune.wav': wave([0.5]),
};

function defineHero(game) {
  game.defineComponent('Hero', {
    needs: ['Character'],
    fields: {
      shots: 0,
      beats: 0,
      bumps: 0,
      drops: 0,
      luck: 0,
      last: { type: 'entity' },
      diary: { type: 'json', default: {} },
    },
    start(hero) {
      this.luck = game.random();
      hero.every(0.5, 'beat', { data: { step: 1 } });
    },
    update(hero) {
      const { input } = game;
      hero.get('Character').velocity.x = input.axis('left', 'right') * 60;
      if (input.pressed('dig')) hero.scene.find('Ground').get('TileMap').setTile(7, 2, 2);
      if (input.pressed('slow'))
        game.tween({ from: { timeScale: 0.25 }, to: { timeScale: 1 }, duration: 1, realTime: true });
      if (!input.pressed('fire')) return;
      this.shots++;
      this.last = hero.scene.spawn('Ball', { position: [20 + game.random() * 60, 0] });
      this.last.tween({ to: { 'Shape.fill': 'red' }, duration: 3, destroy: true });
      hero.scene.camera.shake({ duration: 1 });
    },
    onMessage(hero, message, data) {
      if (message === 'beat') this.beats += data.step;
      if (message === 'dropped') this.diary = { drop: ++this.drops, what: data };
    },
    onCollisionStart() {
      this.bumps++;
    },
  });
}

function furnish(game, scene) {
  const put = (name, position, components) => scene.spawn({ name, position, components });
  put('Wall', [-4, 0], { Collider: { size: [8, 200] } });
  put('Floor', [160, 170], { Collider: { size: [2000, 20] } });
  const hero = put('Hero', [20, 40], {
    Hero: {},
    Sprite: { image: 'hero.json' },
    Animation: {},
    SoundLoop: { sound: 'tune.wav', spatial: true },
  });
  put('Lift', [200, 100], {
    Collider: { size: [40, 4] },
    Waypoints: {
      points: [
        [260, 100],
        [200, 100],
      ],
      speed: 30,
    },
  });
  put('Rider', [200, 94], { Character: {}, Collider: { size: [8, 8] } });
  put('Pendulum', [160, 20], {
    Body: {},
    Collider: { shape: 'circle', radius: 3 },
    Joint: { type: 'distance', target: [140, 20] },
  });
  put('Fountain', [100, 100], {
    Emitter: {
      counter: { type: 'steady', rate: 10 },
      initializers: { velocity: { type: 'disc', radius: 40 }, lifetime: 1 },
      actions: [{ type: 'accelerate', by: [0, 50] }, 'fade'],
    },
  });
  put('Card', [60, 120], { Shape: { size: [40, 40] }, Interactive: { draggable: true }, Card: {} });
  put('Cloud', [0, 10], { Motion: { velocity: [6, 0] }, Text: { text: 'Fair' }, Activation: {} });
  put('Score', [10, 10], { BitmapText: { text: '012', font: 'font.json' } });
  put('Sign', [0, 0], { Shape: {} }).tween({ to: { 'position.x': 600 }, duration: 10 });
  scene.camera.bounds = { x: 0, y: 0, width: 400, height: 180 };
  scene.camera.follow(hero, { smoothing: 0.2 });
}

export const fair = {
  size: [320, 180],
  async setup(game) {
    for (const [path, contents] of Object.entries(files))
      if (!game.assets.has(path)) game.assets.supply(path, contents);
    game.input.bind({
      left: ['ArrowLeft', 'PadLeftStickLeft'],
      right: ['ArrowRight', 'PadLeftStickRight'],
      fire: ['Space', 'PadA'],
      dig: 'KeyD',
      slow: 'KeyS',
      pause: 'Escape',
    });
    defineHero(game);
    game.defineComponent('Card', {
      onMessage(card, message) {
        if (message === 'dragEnd') card.scene.find('Hero').send('dropped', card);
      },
    });
    game.define({ Ball: { components: { Body: {}, Collider: { shape: 'circle', radius: 2 }, Shape: {} } } });
    furnish(game, await game.loadScene('ground.tmj', { name: 'fair', gravity: [0, 400], solid: ['Ground'] }));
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
    game.states.define('play', {
      screen: 'fair',
      systems: ['census'],
      enter: () => game.sound.playMusic('tune.wav'),
      update() {
        if (game.input.pressed('pause')) game.states.push('pause', { since: game.tick }, { fade: 0.2 });
      },
    });
    game.states.define('pause', {
      enter: (state) => void state.after(0.5, 'enough'),
      onMessage(state, message) {
        if (message === 'enough') game.states.pop();
      },
    });
    game.states.go('play', { level: 3 });
  },
};
