import { defineBombs } from './bombs.js';
import { defineCreatures } from './creatures.js';
import { defineStates } from './states.js';

const sounds = ['boom', 'gem', 'hurt', 'throw', 'tune'].map((name) => `sounds/${name}.wav`);

export default {
  size: [320, 180],
  pixelArt: true,
  background: '#1d1a2e',
  assets: new URL('.', import.meta.url),
  modules: ['physics', 'maps', 'particles'],
  // A page would pick its own seed, and a run there could not be compared with one in Node.
  seed: 1,

  async setup(game) {
    game.input.bind({
      left: ['ArrowLeft', 'KeyA', 'PadLeft'],
      right: ['ArrowRight', 'KeyD', 'PadRight'],
      up: ['ArrowUp', 'KeyW', 'PadUp'],
      down: ['ArrowDown', 'KeyS', 'PadDown'],
      act: ['Space', 'Enter', 'PadA'],
      pause: ['Escape', 'KeyP', 'PadStart'],
    });

    defineBombs(game);
    defineCreatures(game);
    await game.loadDefinitions('definitions.json');
    await game.assets.load(['garden.tmx', 'art/heart.png', 'art/font.json', ...sounds]);

    defineStates(game);
    game.states.go('play', { showsTitle: true }, { fade: 1 });
    game.sound.playMusic('sounds/tune.wav', { volume: 0.2 });
  },
};
