import { reasonOf } from '../../bridge/errors.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Scene } from '../../runtime/objects/scene.js';
import type { TileMapMethods } from '../../modules/generated/declarations.js';

/** A warning for each TileMap whose map has loaded and lacks the layer that it names. A game draws nothing for it. */
export function missingTileLayers({ modules, types }: Runtime, scene: Scene): string[] {
  if (!modules.has('maps') || !types.named('TileMap').reflected.builtIn) return [];
  return scene.query('TileMap').flatMap((entity) => {
    try {
      (entity.get('TileMap') as unknown as TileMapMethods).getTile(0, 0);
      return [];
    } catch (error) {
      const isLost = (error as { code?: string }).code === 'UNKNOWN_NAME';
      return isLost ? `"${entity.name}" shows no tiles: ${reasonOf(error)}` : [];
    }
  });
}
