import { defineCreatures } from './creatures.js';
import { defineStates } from './states.js';

export default {
  size: [480, 270],
  pixelArt: true,
  background: '#07060d',
  assets: new URL('.', import.meta.url),
  // A page would pick its own seed, and a run there could not be compared with one in Node.
  seed: 1,
  touchControls: {
    buttons: [{ code: 'PadA', label: 'Flare' }],
    when: (game) => game.states.current?.name === 'play',
  },

  async setup(game) {
    game.input.bind({
      left: ['ArrowLeft', 'KeyA', 'PadLeft', 'PadLeftStickLeft'],
      right: ['ArrowRight', 'KeyD', 'PadRight', 'PadLeftStickRight'],
      up: ['ArrowUp', 'KeyW', 'PadUp', 'PadLeftStickUp'],
      down: ['ArrowDown', 'KeyS', 'PadDown', 'PadLeftStickDown'],
      flare: ['Space', 'PadA'],
      pause: ['Escape', 'PadStart'],
    });
    defineCreatures(game);
    await game.loadDefinitions('definitions.json');
    await game.assets.load(['art/walls.png', 'art/floor.png', 'art/pause.png']);
    await game.ui.loadTheme('stone', 'theme.json');
    game.ui.theme = 'stone';
    defineStates(game);
    game.states.go('play', { depth: 1 });
  },
};
