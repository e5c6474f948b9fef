const isText = (value) => typeof value === 'string' && value !== '';

/** The loader of `*.achievements.json`. */
async function readList(request) {
  const list = await request.json();
  if (!Array.isArray(list)) throw new Error('It must be a list of achievements.');
  const ids = new Set();
  return list.map((entry, index) => {
    const { id, title = id, stat, goal = 1 } = entry ?? {};
    if (!isText(id)) throw new Error(`The achievement at index ${index} needs an id.`);
    if (ids.has(id)) throw new Error(`The achievement "${id}" is there twice.`);
    if (!isText(title) || !isText(stat)) throw new Error(`The title and the stat of "${id}" must be text.`);
    if (!Number.isFinite(goal) || goal <= 0) throw new Error(`The goal of "${id}" must be a number above 0.`);
    ids.add(id);
    return { id, title, stat, goal };
  });
}

const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

/** The totals and what is unlocked are fields, so the engine saves, hashes and rewinds them. */
function addAchievements(game, list) {
  const stats = new Set(list.map(({ stat }) => stat));
  game.defineComponent('Achievements', {
    doc: "The game's statistics, and the tick at which each achievement was unlocked.",
    fields: { totals: { type: 'json', default: {} }, unlocked: { type: 'json', default: {} } },
    methods: {
      total(stat) {
        return own(this.totals, stat) ?? 0;
      },
      add(stat, amount = 1) {
        if (!isText(stat) || !Number.isFinite(amount))
          throw new TypeError('Achievements.add takes the name of a stat and a finite amount.');
        this.totals[stat] = this.total(stat) + amount;
      },
      progress() {
        return list.map((achievement) => ({
          ...achievement,
          total: this.total(achievement.stat),
          unlockedAt: own(this.unlocked, achievement.id) ?? null,
        }));
      },
    },
    onMessage(system, message) {
      if (stats.has(message)) this.add(message);
    },
    update() {
      for (const { id, title, stat, goal } of list) {
        if (own(this.unlocked, id) !== undefined || this.total(stat) < goal) continue;
        this.unlocked[id] = game.tick;
        game.send('achievementUnlocked', { id, title });
      }
    },
  });
  // Last in the tick, so that it sees all that the tick has counted.
  game.createSystem('achievements', { phase: 'afterCameras', components: ['Achievements'] });
}

function addOdometers(game) {
  game.defineComponent('Odometer', {
    doc: 'Adds the pixels that its entity travels to a stat.',
    fields: {
      stat: 'distance',
      longestStep: {
        default: 100,
        min: 0,
        doc: 'A longer move in one tick is a teleport, and is not counted.',
      },
      last: { type: 'vector2', doc: 'Where it was last measured. The plug-in sets this.' },
    },
    start(entity) {
      this.last = entity.worldPosition;
    },
  });
  const measure = {
    update(system) {
      const tally = achievementsOf(game);
      for (const entity of system.entities) {
        const odometer = entity.get('Odometer');
        if (!odometer) continue;
        const { x, y } = entity.worldPosition;
        const step = game.math.hypot(x - odometer.last.x, y - odometer.last.y);
        if (step > 0 && step <= odometer.longestStep) tally.add(odometer.stat, step);
        odometer.last = [x, y];
      }
    },
  };
  // Before collisions are heard, so that the last step of what one destroys still counts.
  game.createSystem('odometers', { phase: 'afterPhysics', query: ['Odometer'], components: [measure] });
}

export default function achievements({ file = 'game.achievements.json' } = {}) {
  return {
    name: 'achievements',
    editor: 'orrery2d-achievements/editor',
    async install(game) {
      game.assets.defineType('achievements', { extensions: ['achievements.json'], load: readList });
      addAchievements(game, await game.assets.load(file, { type: 'achievements' }));
      addOdometers(game);
    },
  };
}

export function achievementsOf(game) {
  const found = game.systems.get('achievements')?.get('Achievements');
  if (!found) throw new Error('This game has no achievements. Add achievements() to its plugins.');
  return found;
}
