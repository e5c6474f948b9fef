export default {
  size: [320, 180],
  pixelArt: true,
  assets: new URL('.', import.meta.url),
  modules: [],

  async setup(game) {
    game.input.bind({ up: ['ArrowUp'], down: ['ArrowDown'] });

    game.defineComponent('Pilot', {
      fields: { speed: 60 },
      update(entity, dt) {
        entity.position.x += this.speed * dt;
        entity.position.y += game.input.axis('up', 'down') * this.speed * dt;
        // Unlike a move, a teleport is not drawn as a glide across the screen.
        if (entity.position.x > 340) entity.teleport([-20, entity.position.y]);
      },
    });

    await game.assets.load('space.png');
    await game.assets.load('rocket.png');
    const scene = game.createScene('space');
    scene.spawn({ image: 'space.png', position: [160, 90] });
    scene.spawn({ image: 'rocket.png', position: [40, 90] }, { name: 'Rocket' }).add('Pilot');
  },
};
