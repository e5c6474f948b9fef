import { createGallery } from './gallery.js';
import { buildMachines } from './machines.js';
import { addTools } from './tools.js';

const pages = [
  { name: 'Joints', hint: 'Drag anything  ·  [key=left] [key=right] drive  ·  [key=debug] debug shapes' },
  { name: 'Particles', hint: 'Click for a firework' },
];

/** The arrows drive the car, so the tabs never take the focus. The action "next" turns them. */
const barOf = (current) => ({
  anchor: 'top',
  width: '100%',
  height: 36,
  padding: [0, 16, 0, 4],
  gap: 4,
  background: '#0a0c1ccc',
  focusable: false,
  row: [
    ...pages.map(({ name }) => ({
      button: name,
      go: name,
      style: name === current.name ? 'primary' : '',
      width: 110,
      height: 28,
    })),
    { markup: `${current.hint}  ·  [key=next] next page`, style: 'hint', grow: 1, align: 'end' },
  ],
});

export default {
  size: [960, 540],
  assets: new URL('.', import.meta.url),
  modules: ['physics', 'particles', 'ui'],

  async setup(game) {
    game.input.bind({
      left: ['ArrowLeft', 'PadLeft'],
      right: ['ArrowRight', 'PadRight'],
      debug: ['KeyD', 'PadY'],
      next: ['Enter', 'PadStart'],
    });

    const yard = game.createScene('Joints', { gravity: [0, 900] });
    addTools(game, yard);
    buildMachines(yard);
    await createGallery(game, game.createScene('Particles', { background: '#080916' }));

    // Each state shows the scene of its name. The other scene waits as it is.
    for (const [index, page] of pages.entries()) {
      game.states.define(page.name, {
        screen: page.name,
        ui: barOf(page),
        update() {
          if (game.input.pressed('next')) game.states.go(pages[(index + 1) % pages.length].name);
        },
      });
    }
    game.states.go('Joints');
  },
};
