import type { Canvas } from '@napi-rs/canvas';
import { importNodeCanvas } from '../host/node-canvas.js';
import { createGame, EngineError, type Game, type GameOptions } from '../index.js';
import { engineOf } from '../net/engine.js';
import { RollbackCheck } from './rollback-check.js';
import { recordingContext, type DrawCall, type RecordingContext } from './recording-context.js';

/** For `createTestGame`. */
export interface TestGameOptions extends Omit<GameOptions, 'canvas'> {
  /** Gives it a canvas, for `screenshot` and `drawCalls`. */
  readonly draws?: boolean;
  /** After every tick it rolls back and runs the last eight again. If they come out differently, `step` throws. */
  readonly rollback?: boolean;
}

const surfaces = new WeakMap<Game, { canvas: Canvas; context: RecordingContext }>();

/** As `createGame`, but headless whatever the options say, and `strict` unless they say otherwise. */
export async function createTestGame({ rollback = false, ...options }: TestGameOptions = {}): Promise<Game> {
  if (rollback && options.record)
    throw new EngineError('INVALID_VALUE', 'A test game cannot have both the options rollback and record.');
  const game = await createHeadless(options);
  if (!rollback) return game;
  const engine = engineOf(game);
  const check = new RollbackCheck(engine);
  engine.runtime.ticker.afterTick = () => check.afterTick();
  return game;
}

async function createHeadless({ draws = false, ...options }: TestGameOptions): Promise<Game> {
  if (!draws) return createGame({ strict: true, ...options, canvas: null });
  const canvas = (await importNodeCanvas(EngineError)).createCanvas(1, 1);
  const context = recordingContext(canvas.getContext('2d') as unknown as CanvasRenderingContext2D);
  Object.defineProperty(canvas, 'getContext', { value: () => context });
  const game = await createGame({ strict: true, ...options, canvas: canvas as unknown as OffscreenCanvas });
  surfaces.set(game, { canvas, context });
  return game;
}

function draw(game: Game): { canvas: Canvas; calls: DrawCall[] } {
  const surface = surfaces.get(game);
  if (!surface)
    throw new EngineError(
      'INVALID_OPERATION',
      'This game has no canvas. Make it with createTestGame({ draws: true }).',
    );
  surface.context.calls.length = 0;
  game.render();
  return { canvas: surface.canvas, calls: surface.context.calls.splice(0) };
}

/** Draws the game, and gives the calls that its canvas got; with a `method`, only those. */
export function drawCalls(game: Game, method?: string): DrawCall[] {
  return draw(game).calls.filter((call) => method === undefined || call.method === method);
}

/** Draws the game, and gives the bytes of a PNG. */
export function screenshot(game: Game): Uint8Array {
  return draw(game).canvas.encodeSync('png');
}
