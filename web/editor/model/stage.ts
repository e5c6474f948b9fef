import { createGame, type Game, type GameOptions, type Scene } from '../../index.js';
import { runtimeIn } from '../../tooling/runtime-access.js';
import { Overview, type Look, type Preview } from '../../tooling/view/overview.js';
import { Tree } from '../../tooling/tree.js';
import type { Level } from './level-watch.js';

/** A game, with the tools that the panels use to inspect and draw it. */
export interface Stage {
  /** Identifies this game. Node ids are only valid within one game, so whatever keeps ids is keyed by this. */
  readonly serial: number;
  readonly game: Game;
  readonly tree: Tree;
  readonly look: Look;
  readonly overview: Overview;
  close(): void;
}

export interface EditStage extends Stage {
  readonly options: GameOptions;
  readonly preview: Preview;
  /** The scenes that the game's `setup` made, with the file of each that came from one. */
  readonly scenes: ReadonlyMap<Scene, string | undefined>;
  /** Those of them that came from files, with the options that they were given. */
  readonly levels: readonly Level[];
  /** The start file that `setup` loads, if any, and the scene that it names. Both are paths in the project. */
  readonly start: { readonly file: string; readonly scene: string | undefined } | undefined;
  /** The one that the game starts with. */
  readonly firstScene: Scene | undefined;
  /** For the name of each screen or scene, the first of the game's states that shows it. */
  readonly states: ReadonlyMap<string, string>;
  readonly firstState: string | undefined;
  /** The states that have an `enter`, which may make a level. */
  readonly enteredStates: readonly string[];
  /** Why `setup` did not finish, in which case the game may lack components and definitions. */
  readonly failure: Error | undefined;
}

let lastSerial = 0;

export async function stageOf(game: Game, options: GameOptions): Promise<Stage> {
  const compositor = await createGame();
  const overview = new Overview(runtimeIn(game), runtimeIn(compositor));
  return {
    serial: ++lastSerial,
    game,
    tree: new Tree(runtimeIn(game)),
    look: { background: options.background, pixelArt: options.pixelArt ?? false },
    overview,
    close() {
      overview.release();
      compositor.destroy();
      game.destroy();
    },
  };
}

/** Makes it the scene of the current screen, with no tick to wait for. */
export function putOnScreen({ tree }: Stage, scene: number): void {
  tree.runtime.writer.show(scene, '');
  try {
    tree.runtime.core.finishSetup();
  } catch {
    // A definition is incomplete. The failure of `setup` has already reported that.
  }
}
