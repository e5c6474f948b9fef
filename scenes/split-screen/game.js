import { createArena } from './arena.js';
import { createRockets } from './rockets.js';
import { createScreens } from './screens.js';
import { defineStates } from './states.js';

export default {
  size: [960, 540],
  background: '#05060f',
  assets: new URL('.', import.meta.url),
  modules: ['ui'],

  async setup(game) {
    const controls = (name, pad, [left, right, thrust, fire]) => ({
      [`${name} left`]: [left, `${pad}Left`, `${pad}LeftStickLeft`],
      [`${name} right`]: [right, `${pad}Right`, `${pad}LeftStickRight`],
      [`${name} thrust`]: [thrust, `${pad}A`],
      [`${name} fire`]: [fire, `${pad}X`],
    });
    game.input.bind({
      ...controls('Red', 'Pad1', ['KeyA', 'KeyD', 'KeyW', 'KeyS']),
      ...controls('Blue', 'Pad2', ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown']),
      pause: ['Escape', 'KeyP', 'PadStart'],
    });
    await game.assets.load(['star', 'zap', 'bump', 'theme'].map((name) => `sounds/${name}.wav`));

    const scene = createArena(game);
    const rockets = createRockets(game, scene);
    createScreens(game, scene, rockets);
    defineStates(game, scene, rockets);
    game.states.go('menu');
  },
};
