import { open } from '../games.js';
import { scratchFolder, writeFiles } from '../scratch.js';
import { png } from './sheets.js';

/** By default red. */
export const plainPng = (width, height, rgba = [255, 0, 0, 255]) => png(width, height, rgba);

/** A field of every type. */
const allFields = {
  number: 0,
  integer: { type: 'integer' },
  flag: false,
  text: '',
  mood: { options: ['calm', 'angry'], default: 'calm' },
  point: [0, 0],
  color: { type: 'color' },
  angle: { type: 'angle' },
  wait: { type: 'duration' },
  friend: { type: 'entity' },
  picture: { type: 'asset' },
  friends: { type: 'list', of: 'entity' },
  pictures: { type: 'list', of: 'asset' },
  data: { type: 'json' },
};

export function defineContent(game, { hits = 5 } = {}) {
  game.defineComponent('All', { fields: allFields });
  game.defineComponent('Fuse', { fields: { hits: 1, delay: { type: 'duration', default: 1 } } });
  game.defineComponent('Glow', { fields: { power: 1 } });
  game.defineComponent('Lamp', { needs: ['Glow'] });
  game.define({ Mine: { components: ['Fuse', 'Glow', 'Motion'], properties: { hits } } });
}

/** A folder of assets, and fresh games that share it. */
export function workshop(t, files = {}, setup = defineContent) {
  const assets = scratchFolder(t, { 'art/a.png': plainPng(4, 4), 'b é.png': plainPng(2, 2), ...files });
  const write = (path, text) => {
    writeFiles(assets, { [path]: text });
    return path;
  };
  const newGame = (options) => open(t, { assets, setup, ...options });
  const reload = async (text, path = 'level.json', options = {}) => {
    const game = await newGame(options);
    return { game, scene: await game.loadScene(write(path, text)) };
  };
  return { assets, write, newGame, reload };
}

export const entitiesIn = (text) => JSON.parse(text).layers.flatMap((layer) => layer.entities);

/** A scene file whose first entity is on line 2, and each other on the next. */
export const sceneWith = (...entities) =>
  `{"format": "orrery-scene", "version": 1, "layers": [{"name": "main", "entities": [\n${entities.join(',\n')}\n]}]}`;
