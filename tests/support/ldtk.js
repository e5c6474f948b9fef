// A small LDtk project, with the keys that its JSON schema requires of a reader.

import { PNG } from 'pngjs';

/** Red, green and blue tiles of 2×2, and then a white column that the edge cuts short. The first has a black top left. */
export const sheet = new PNG({ width: 7, height: 2 });
for (let at = 0; at < 14; at++) {
  const tile = (at % 7) >> 1;
  sheet.data.set(
    [...[0, 1, 2].map((channel) => (at > 0 && (tile === channel || tile === 3) ? 255 : 0)), 255],
    at * 4,
  );
}

export const tile = (index, x, y, more) => ({
  px: [x, y],
  src: [index * 2, 0],
  f: 0,
  t: index,
  a: 1,
  ...more,
});
export const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
export const entity = (name, iid, px, fieldInstances = [], more = {}) => ({
  ...{
    __identifier: name,
    iid,
    px,
    __pivot: [0.5, 1],
    width: 4,
    height: 6,
    defUid: 9,
    __tags: [],
    __tile: null,
  },
  ...{ fieldInstances, ...more },
});

const uids = { Entities: 1, IntGrid: 2, Tiles: 3 };
export const layer = (name, type, more) => ({
  ...{
    __identifier: name,
    __type: type,
    layerDefUid: uids[type],
    __gridSize: 2,
    __cWid: 4,
    __cHei: 2,
    __opacity: 1,
    visible: true,
  },
  ...{
    __tilesetDefUid: type === 'Entities' ? null : 7,
    gridTiles: [],
    autoLayerTiles: [],
    entityInstances: [],
    intGridCsv: [],
    ...more,
  },
});

/** `layers` are from the top down. */
export const level = (identifier, layers, more) => ({
  ...{ identifier, iid: `iid-${identifier}`, pxWid: 8, pxHei: 4, worldX: 0, worldY: 0, __bgColor: '#102030' },
  ...{ layerInstances: layers, fieldInstances: [], __neighbours: [], ...more },
});

export const project = (levels, { tiles, things, image = 'sheet.png', ...more } = {}) => ({
  jsonVersion: '1.5.3',
  worldLayout: 'Free',
  defs: {
    layers: [
      { uid: 1 },
      {
        uid: 2,
        intGridValues: [
          { value: 1, identifier: 'walls', color: '#ff0000', groupUid: 1 },
          { value: 2, identifier: 'water', color: '#0000ff' },
          { value: 5, identifier: null, color: '#00ff00', groupUid: 1 },
        ],
        intGridValuesGroups: [{ uid: 1, identifier: 'hard' }],
      },
      { uid: 3, ...tiles },
    ],
    entities: [{ uid: 9, tileRenderMode: 'Stretch', ...things }],
    tilesets: [
      {
        ...{ uid: 7, identifier: 'Sheet', relPath: image, tileGridSize: 2, __cWid: 4 },
        ...{ enumTags: [{ enumValueId: 'Grass', tileIds: [1] }], customData: [{ tileId: 1, data: 'soft' }] },
      },
    ],
  },
  levels,
  ...more,
});
