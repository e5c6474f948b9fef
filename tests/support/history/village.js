// The game that made the village's saves and recordings in tests/fixtures. It must stay as it is.

/** The update adds a component, a scene, entities and an inline component before those that there were. */
export function village(isUpdated = false) {
  const held = {};
  const setup = (game) => {
    game.input.bind({ wave: 'KeyA' });
    if (isUpdated) game.defineComponent('Hat', { fields: { size: 1 } });
    const mood = { options: isUpdated ? ['glad', 'calm', 'cross'] : ['calm', 'cross'], default: 'calm' };
    game.defineComponent('Folk', {
      fields: { ...(isUpdated && { age: 30 }), waves: 0, mood, motto: '' },
      update() {
        if (game.input.pressed('wave')) this.waves++;
      },
    });
    if (isUpdated) held.credits = game.createScene('credits');
    const scene = (held.scene = game.createScene('village'));
    if (isUpdated) held.sign = scene.spawn({ name: 'Sign' });
    held.smith = scene.spawn({ name: 'Smith', components: ['Folk', 'Shape'] });
    held.hens = [1, 2].map((x) => scene.spawn({ name: 'Hen', position: [x, 0] }));
    held.baker = scene.spawn({ name: 'Baker', components: ['Folk'] });
    const clock = {
      fields: { hours: 0 },
      update() {
        held.hours = ++this.hours;
      },
    };
    game.createSystem('time', { components: isUpdated ? [{ fields: { rain: 0 } }, clock] : [clock] });
    game.show(scene);
  };
  return { held, setup };
}

/** Changes of every kind that names a type, a field or an option. */
export async function playVillage(game, { scene, smith, hens, baker }) {
  const wave = (key) => {
    game.input.press(key);
    game.step();
    game.input.release(key);
    game.step();
  };
  wave('KeyA');
  Object.assign(smith.get('Folk'), { waves: 10, mood: 'cross', motto: 'Strike' });
  Object.assign(smith.get('Shape'), { kind: 'capsule', opacity: 0.5 });
  smith.position.y = 7;
  hens[0].destroy();
  hens[1].add('Motion', { velocity: [60, 0] });
  baker.remove('Folk');
  scene.spawn({ name: 'Egg' });
  game.createSystem('census', { query: ['Folk'], components: ['Folk', { fields: { heads: 4 } }] });
  game.step(8);
  await game.restore(game.save());
  wave('KeyA');
}
