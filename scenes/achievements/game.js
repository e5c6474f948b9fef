// A game that has installed the package imports 'orrery2d-achievements', and needs no `editor` of its own.
import achievements, { achievementsOf } from './plugin/index.js';

const [width, height] = [960, 540];
const clamp = (value, length) => Math.max(12, Math.min(length - 12, value));

export default {
  size: [width, height],
  background: '#1b2233',
  assets: new URL('.', import.meta.url),
  modules: ['ui'],
  plugins: [{ ...achievements(), editor: './plugin/editor.js' }],

  setup(game) {
    game.input.bind({ left: 'ArrowLeft', right: 'ArrowRight', up: 'ArrowUp', down: 'ArrowDown' });
    const scene = game.createScene('field');
    const anywhere = () => [20 + game.random() * (width - 40), 120 + game.random() * (height - 140)];

    game.defineComponent('Coin');
    game.defineComponent('Collector', {
      needs: ['Odometer'],
      fields: { speed: 300 },
      update({ position }, dt) {
        position.x = clamp(position.x + game.input.axis('left', 'right') * this.speed * dt, width);
        position.y = clamp(position.y + game.input.axis('up', 'down') * this.speed * dt, height);
        for (const coin of scene.query('Coin')) {
          if (game.math.hypot(coin.position.x - position.x, coin.position.y - position.y) > 20) continue;
          coin.position = anywhere();
          game.send('coin');
        }
      },
    });
    game.defineComponent('Board', {
      update() {
        for (const { id, total, goal } of achievementsOf(game).progress()) {
          const bar = scene.find(id);
          bar.get('ProgressBar').value = total;
          bar.get('Label').values.total = Math.min(Math.floor(total), goal);
        }
      },
      onMessage(board, message, data) {
        if (message !== 'achievementUnlocked') return;
        const toast = { panel: { markup: 'Unlocked: [b]{title}[/b]', values: { title: data.title } } };
        game.ui
          .add(toast, scene.find('Toasts'))
          .tween({ to: { 'Box.opacity': 0 }, delay: 2.5, duration: 0.5, destroy: true });
      },
    });

    const disc = (radius, fill) => ({ kind: 'circle', radius, fill });
    for (let count = 0; count < 6; count++)
      scene.spawn({ name: 'Coin', position: anywhere(), components: { Coin: {}, Shape: disc(8, 'gold') } });
    scene.spawn({
      name: 'Hero',
      position: [width / 2, height / 2],
      components: { Collector: {}, Shape: disc(12, '#6cc2ff') },
    });

    const bars = achievementsOf(game)
      .progress()
      .map(({ id, title, goal }) => ({
        name: id,
        progress: 0,
        max: goal,
        text: '{title}: {total} / {goal}',
        values: { title, total: 0, goal },
        height: 30,
      }));
    game.ui.add(
      { name: 'Board', anchor: 'top', margin: 10, width: 540, column: bars, components: ['Board'] },
      scene,
    );
    game.ui.add({ name: 'Toasts', anchor: 'bottom', margin: 16, gap: 8, align: 'center' }, scene);
  },
};
