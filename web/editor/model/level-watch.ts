// Notes which file each scene of a game comes from.

import type { Game, LoadSceneOptions, Scene } from '../../index.js';
import { runtimeIn } from '../../tooling/runtime-access.js';

export interface Level {
  readonly scene: Scene;
  /** The asset that was read. A start file or a mod makes it another than the one that was asked for. */
  readonly file: string;
  readonly options: LoadSceneOptions;
}

/** Fills `levels` until the returned function is called. */
export function watchLevels(game: Game, levels: Level[]): () => void {
  const { core, resources } = runtimeIn(game);
  const [loadScene, createScene] = [game.loadScene.bind(game), game.createScene.bind(game)];
  const note = (scene: Scene, address: string | URL, options: LoadSceneOptions = {}): Scene => {
    if (scene.alive)
      levels.push({ scene, file: core.sceneFile(scene.id) || resources.pathOf(address), options });
    return scene;
  };
  game.loadScene = async (address, options) => note(await loadScene(address, options), address, options);
  game.createScene = (name, given) => {
    const scene = createScene(name, given);
    const { map, ...options } = given ?? {};
    return map === undefined ? scene : note(scene, map, options);
  };
  return () => Object.assign(game, { loadScene, createScene });
}
