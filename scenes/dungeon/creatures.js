export function defineCreatures(game) {
  game.defineComponent('Hero', {
    needs: ['Character', 'Light'],
    fields: { speed: 85, oil: 100, reach: 72 },
    methods: {
      walk(x, y) {
        const { entity } = this;
        const speed = this.speed / Math.max(game.math.hypot(x, y), 1);
        entity.get('Character').velocity = [x * speed, y * speed];
        if (x !== 0) entity.get('Sprite').flipX = x < 0;
        if (x === 0 && y === 0) entity.get('Animation').time = 0;
      },
      flare() {
        const { entity } = this;
        entity.tween({
          name: 'flare',
          from: { 'Light.intensity': 5 },
          to: { 'Light.intensity': 1 },
          duration: 0.5,
        });
        const fog = entity.scene.find('Walls').get('Fog');
        const walls = entity.scene.find('Walls').get('TileMap');
        for (const bat of entity.scene.query('Bat')) {
          if (bat.position.distanceTo(entity.position) > this.reach) continue;
          const { x, y } = walls.cellAt(bat.position);
          if (fog.isInSight(x, y)) bat.get('Bat').banish();
        }
      },
      addOil(amount) {
        this.oil = Math.max(0, Math.min(100, this.oil + amount));
        game.send('oil', { oil: this.oil });
      },
    },
    update(entity) {
      this.walk(game.input.axis('left', 'right'), game.input.axis('up', 'down'));
      if (game.input.pressed('flare') && !entity.timer('flare')) this.flare();
    },
    onCollisionStart(entity, { other }) {
      if (!other.has('Crystal')) return;
      other.destroy();
      this.addOil(30);
      game.send('crystal');
    },
  });

  game.defineComponent('Crystal', {});

  // Its Walker does all the chasing, so a bat needs no update.
  game.defineComponent('Bat', {
    needs: ['Walker'],
    fields: { roost: [0, 0] },
    methods: {
      banish() {
        const { entity } = this;
        if (entity.timer('gone')) return;
        entity.get('Sprite').fill = 'white';
        entity.after(0.2, 'gone');
      },
    },
    onMessage(entity, message) {
      if (message === 'gone') {
        entity.get('Sprite').fill = 'transparent';
        entity.teleport(this.roost);
      } else if (message === 'arrived' && !entity.timer('gone')) {
        entity.get('Walker').target.get('Hero').addOil(-0.5);
        this.banish();
      }
    },
  });
}
