const [width, height, tileSize] = [64, 40, 16];
const whole = { x: 0, y: 0, width, height };
const bats = 500;

const middleOf = ({ x, y, width, height }) => ({ x: x + (width >> 1), y: y + (height >> 1) });
const pointOf = ({ x, y }) => [(x + 0.5) * tileSize, (y + 0.5) * tileSize];

/** One room in each of 4×3 plots, so that none overlap. */
function planRooms({ rng }) {
  return Array.from({ length: 12 }, (_, plot) => {
    const size = { width: rng.integer(9, 13), height: rng.integer(7, 10) };
    const x = 16 * (plot % 4) + rng.integer(2, 15 - size.width);
    return { x, y: 13 * Math.floor(plot / 4) + rng.integer(2, 12 - size.height), ...size };
  });
}

/** Across, and then up or down. */
function digCorridor(walls, from, to) {
  walls.erase({ x: Math.min(from.x, to.x), y: from.y, width: Math.abs(to.x - from.x) + 2, height: 2 });
  walls.erase({ x: to.x, y: Math.min(from.y, to.y), width: 2, height: Math.abs(to.y - from.y) + 2 });
}

function dig({ rng }, walls, rooms) {
  walls.paint('wall', whole);
  const crumbling = rng.noise({ scale: 4 });
  rooms.forEach((room, plot) => {
    walls.erase(room);
    // Noise eats into the walls above and below.
    for (let x = room.x; x < room.x + room.width; x++) {
      for (const y of [room.y - 1, room.y + room.height]) if (crumbling(x, y) > 0.15) walls.erase({ x, y });
    }
    if (plot % 4 > 0) digCorridor(walls, middleOf(rooms[plot - 1]), middleOf(room));
    if (plot >= 4 && (plot % 4 === 1 || rng.chance(0.6)))
      digCorridor(walls, middleOf(rooms[plot - 4]), middleOf(room));
  });
}

function floorTiles({ rng }) {
  const moss = rng.noise({ scale: 5, octaves: 2 });
  const tileAt = (x, y) =>
    moss(x, y) > 0.3 ? 6 : moss(x, y) > 0.15 ? 5 : rng.weighted([1, 2, 3, 4], [5, 2, 5, 1]);
  return Array.from({ length: height }, (_row, y) =>
    Array.from({ length: width }, (_cell, x) => tileAt(x, y)),
  );
}

function furnish(level, walls, room) {
  for (const x of [room.x + 1, room.x + room.width - 2]) {
    // A torch needs a wall to hang on.
    const [left, top] = pointOf({ x, y: room.y - 1 });
    if (walls.getTile(x, room.y - 1)) level.spawn('Torch', { position: [left, top + 3], layer: 'things' });
  }
  for (const x of [room.x + 2, room.x + room.width - 3]) {
    for (const y of [room.y + 2, room.y + room.height - 2])
      level.spawn('Pillar', { position: pointOf({ x, y }), layer: 'things' });
  }
}

export function createLevel(game) {
  const { rng } = game;
  game.scenes.get('level')?.destroy();
  const level = game.createScene('level', { ambient: '#2a2848' });
  level.createLayer('ground');
  level.createLayer('things', { sort: 'y' });
  level.createTileMap({ image: 'art/floor.png', tileSize, tiles: floorTiles(game), layer: 'ground' });
  const rock = level.createTileMap({
    name: 'Walls',
    image: 'art/walls.png',
    layer: 'ground',
    ...{ tileSize, width, height, solid: true },
    terrains: { wall: { kind: 'blob', outside: true } },
  });
  rock.add('Fog', { color: '#07060d', memory: 0.55 });

  const [walls, rooms] = [rock.get('TileMap'), planRooms(game)];
  dig(game, walls, rooms);
  for (const room of rooms) furnish(level, walls, room);
  const [start] = rooms.splice(5, 1);
  const hero = level.spawn('Hero', { position: pointOf(middleOf(start)), layer: 'things' });
  for (const room of rng.shuffle(rooms).slice(0, 6))
    level.spawn('Crystal', { position: pointOf(middleOf(room)), layer: 'things' });
  for (let i = 0; i < bats; i++) {
    const { x, y, width, height } = rng.pick(rooms);
    const position = pointOf({ x: x + rng.between(0, width - 1), y: y + rng.between(0, height - 1) });
    const components = {
      Walker: { target: hero, speed: rng.between(18, 40) },
      Bat: { roost: position },
      Animation: { rate: rng.between(8, 12) },
    };
    level.spawn({ definition: 'Bat', position, components, layer: 'things' });
  }
  level.camera.follow(hero, { smoothing: 0.15 });
  return level;
}
