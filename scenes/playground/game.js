import { createGallery } from './gallery.js';
import { buildMachines } from './machines.js';
import { addTools } from './tools.js';

const tabWidth = 110;
const pages = [
  { name: 'Joints', hint: 'Drag anything  ·  ← → drive  ·  D debug shapes  ·  Enter next page' },
  { name: 'Particles', hint: 'Click for a firework  ·  Enter next page' },
];

function drawTabs(ctx, current) {
  ctx.fillStyle = '#0a0c1ccc';
  ctx.fillRect(0, 0, 960, 36);
  ctx.font = '15px sans-serif';
  ctx.textAlign = 'center';
  for (const [index, page] of pages.entries()) {
    ctx.fillStyle = page === current ? '#ffc94d' : '#8f9ac4';
    ctx.fillText(page.name, (index + 0.5) * tabWidth, 23);
    if (page === current) ctx.fillRect(index * tabWidth + 16, 33, tabWidth - 32, 3);
  }
  ctx.fillStyle = '#8f9ac4';
  ctx.textAlign = 'right';
  ctx.fillText(current.hint, 944, 23);
}

export default {
  size: [960, 540],
  assets: new URL('.', import.meta.url),
  modules: ['physics', 'particles'],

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
        update() {
          const { pointer } = game.input;
          const clicked = pointer.pressed && pointer.y < 36 && pages[Math.floor(pointer.x / tabWidth)];
          if (clicked) game.states.go(clicked.name);
          else if (game.input.pressed('next')) game.states.go(pages[(index + 1) % pages.length].name);
        },
        frame: (ctx) => drawTabs(ctx, page),
      });
    }
    game.states.go('Joints');
  },
};
