import { gameWith, tileLayer, tmx } from './assets/maps.js';
import { seeded } from './history/random-play.js';

const costing = (id, kind, cost) =>
  `<tile id="${id}" class="${kind}"><properties><property name="cost" type="float" value="${cost}"/></properties></tile>`;

/** A map whose gid 1 is plain, 2 is mud and 3 is road. `layers` has the rows of each by its name. */
export function mapText(layers, attributes = '') {
  const [rows] = Object.values(layers);
  const body = Object.entries(layers).map(([name, rows]) => tileLayer(name, rows));
  const tiles = costing(1, 'mud', 9) + costing(2, 'road', 0.5);
  return tmx(body.join(''), { width: rows[0].length, height: rows.length, tiles, attributes });
}

/** A game in a scene whose layer Walls is solid. */
export async function maze(t, rows, { attributes, ...layers } = {}) {
  const game = await gameWith(t, { 'map.tmx': mapText({ ...layers, Walls: rows }, attributes) });
  const scene = await game.loadScene('map.tmx', { solid: ['Walls'] });
  const walls = scene.find('Walls');
  return { game, scene, walls, map: walls.get('TileMap') };
}

/** A square with a share of walls at random. */
export function rubble(side, share, seed) {
  const random = seeded(seed);
  const row = () => Array.from({ length: side }, () => (random() < share ? '1' : '.')).join('');
  return Array.from({ length: side }, row);
}

export const cellsOf = (rows, letter) =>
  rows.flatMap((row, y) => [...row].flatMap((each, x) => (each === letter ? [{ x, y }] : [])));

export const orientations = {
  orthogonal: '',
  isometric: 'orientation="isometric"',
  staggered: 'orientation="staggered" staggeraxis="y" staggerindex="even"',
  hexagonal: 'orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="8"',
};
