import { createLevel } from './level.js';

const hud = (depth, count) => ({
  anchor: 'top',
  width: '100%',
  padding: 4,
  gap: 6,
  align: 'center',
  row: [
    { name: 'oil', progress: 100, max: 100, label: 'Oil', width: 70, height: 8 },
    { markup: 'Depth {depth}   [key=flare] flares', values: { depth }, grow: 1 },
    { image: 'art/crystal.png' },
    { name: 'crystals', text: '{count} left', values: { count } },
    { button: '', image: 'art/pause.png', label: 'Pause', style: 'icon', push: 'pause', focusable: false },
  ],
});

export function defineStates(game) {
  const { states, slots, ui } = game;

  async function load() {
    if (await slots.has('dungeon')) await slots.restore('dungeon');
  }

  ui.defineMenus({
    controls: { left: 'Left', right: 'Right', up: 'Up', down: 'Down', flare: 'Flare' },
    pause: [
      { button: 'Save', send: 'save' },
      { button: 'Load', send: 'load' },
    ],
    onMessage(state, message) {
      if (message === 'save') slots.save('dungeon');
      if (message === 'load') load();
    },
  });

  states.define('lost', {
    ui: {
      closable: false,
      dialog: [{ heading: 'The lantern is out' }, { button: 'Try again', go: 'play', value: { depth: 1 } }],
    },
  });

  states.define('play', {
    enter(state) {
      const level = createLevel(game);
      ui.add(hud(state.params.depth, level.query('Crystal').length), level);
      game.show(level);
    },
    update() {
      if (game.input.pressed('pause')) states.push('pause');
    },
    onMessage(state, message, data) {
      const level = game.scene;
      if (message === 'oil') {
        level.find('oil').get('ProgressBar').value = data.oil;
        level.find('Hero').get('Light').radius = 80 + data.oil * 0.8;
        if (data.oil === 0 && !state.timer('lost')) state.after(0.3, 'lost');
      } else if (message === 'crystal') {
        const count = level.query('Crystal').length;
        level.find('crystals').get('Label').values = { count };
        if (count === 0) states.go('play', { depth: state.params.depth + 1 }, { fade: 1 });
      } else if (message === 'lost') {
        states.push('lost');
      }
    },
  });
}
