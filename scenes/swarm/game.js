const [width, height] = [960, 540];
const most = 50_000;
const hues = 6;

function drawPanel(ctx, game) {
  const { frameTime, updateTime, drawTime, drawCalls } = game.display.stats;
  const count = game.scene.find('Keeper').get('Keeper').count;
  const ms = (time) => `${time.toFixed(1)} ms`;
  ctx.fillStyle = '#0b1020e6';
  ctx.fillRect(12, 12, 380, 116);
  ctx.fillStyle = 'white';
  ctx.font = 'bold 30px system-ui, sans-serif';
  ctx.fillText(`${count.toLocaleString('en')} sprites`, 24, 48);
  ctx.font = '14px system-ui, sans-serif';
  ctx.fillText(`Frame ${ms(frameTime)}: update ${ms(updateTime)}, draw ${ms(drawTime)}`, 24, 72);
  ctx.fillText(`Batch: ${game.scene.layers[0].batch}. Canvas calls: ${drawCalls}`, 24, 92);
  ctx.fillStyle = '#9fb0d0';
  ctx.fillText('Hold click or Space: more. C: clear. B: batching.', 24, 116);
}

export default {
  size: [width, height],
  pixelArt: true,
  background: '#1b2438',
  assets: new URL('.', import.meta.url),
  modules: [],

  async setup(game) {
    game.input.bind({ more: ['Space', 'PadA'], clear: ['KeyC', 'PadB'], batching: ['KeyB', 'PadX'] });

    game.defineComponent('Gem', {
      fields: { speedX: 0, speedY: 0 },
      update({ position }, dt) {
        position.x += this.speedX * dt;
        position.y += this.speedY * dt;
        if (this.speedX < 0 ? position.x < 8 : position.x > width - 8) this.speedX *= -1;
        if (this.speedY < 0 ? position.y < 8 : position.y > height - 8) this.speedY *= -1;
      },
    });

    game.defineComponent('Keeper', {
      fields: { count: 0, heldTicks: 0 },
      methods: {
        release(wanted, position) {
          for (let i = 0; i < wanted && this.count < most; i++, this.count++) {
            const gem = game.scene.spawn('Gem', { position });
            const [angle, speed] = [game.random() * 2 * Math.PI, 40 + game.random() * 160];
            gem.get('Sprite').frame = this.count % hues;
            gem.get('Gem').speedX = game.math.cos(angle) * speed;
            gem.get('Gem').speedY = game.math.sin(angle) * speed;
          }
        },
      },
      start() {
        this.release(100, [width / 2, height / 2]);
      },
      update() {
        const { input, scene } = game;
        // A tap adds ten. After a second of holding, the trickle swells to a flood.
        const isHeld = input.pointer.down || input.down('more');
        const isTapped = input.pointer.pressed || input.pressed('more');
        this.heldTicks = isHeld && !isTapped ? this.heldTicks + 1 : 0;
        const wanted = isTapped ? 10 : Math.max(0, Math.min(100, this.heldTicks - 60));
        const atPointer = input.pointer.down || input.pointer.pressed;
        this.release(wanted, atPointer ? input.pointer.world : [width / 2, height / 2]);

        if (input.pressed('clear')) {
          for (const gem of scene.query('Gem')) gem.destroy();
          this.count = 0;
        }
        const [layer] = scene.layers;
        if (input.pressed('batching')) layer.batch = layer.batch === 'auto' ? 'never' : 'auto';
      },
    });

    game.define({ Gem: { components: { Sprite: { image: 'gems.png', columns: hues }, Gem: {} } } });
    await game.assets.load('gems.png');
    const scene = game.createScene('swarm');
    scene.spawn({ components: { Keeper: {} } }, { name: 'Keeper' });
    game.show(game.createScreen('swarm', { sections: [{ scene }], frame: (ctx) => drawPanel(ctx, game) }));
  },
};
