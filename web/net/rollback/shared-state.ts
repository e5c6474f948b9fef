// A player who joins late, or has come to differ, gets a save from another. Raw memory never crosses the network.

import { LocalPart } from '../../bridge/layout.js';
import type { Frame } from '../../protocol/frames.js';
import type { Engine } from '../engine.js';
import type { Guard } from './guard.js';
import type { InputCodec } from './input-codec.js';

/** The game between two confirmed ticks. */
export interface SharedState {
  readonly tick: number;
  readonly save: string;
  /** By player: what they are holding, which a save lacks. */
  readonly held: readonly Frame[];
}

/** A save's keys that are one machine's own, or that would have the receiver do more than restore it. */
const withoutOwnParts = (save: object): object => ({
  ...save,
  input: { ...(save as { input?: object }).input, rebinding: null },
  volumes: {},
  held: undefined,
  loads: undefined,
  enters: undefined,
});

export function captureState({ runtime, writeSave }: Engine, codec: InputCodec): SharedState {
  const { core } = runtime;
  const held = Array.from({ length: core.mostPlayers() }, (_, index) => codec.held(index + 1));
  return {
    tick: core.tick(),
    save: JSON.stringify(withoutOwnParts(JSON.parse(writeSave(runtime)) as object)),
    held,
  };
}

function feedHeld({ runtime }: Engine, codec: InputCodec, { held }: SharedState): void {
  runtime.writer.setOnline(true);
  held.forEach((frame, index) => codec.feed(index + 1, frame));
}

/** Leaves the game as `adoptState` would, at once and with every object as it was. */
export function restoreOwnState(engine: Engine, guard: Guard, codec: InputCodec, state: SharedState): void {
  const { runtime, carry } = engine;
  const [putChoicesBack, putPictureBack] = [
    carry(runtime, LocalPart.choices),
    carry(runtime, LocalPart.picture),
  ];
  guard.opened(() => {
    runtime.journal.perform(['@resave'], runtime.resave);
    feedHeld(engine, codec, state);
  });
  putChoicesBack();
  putPictureBack();
}

/** Validates it as any save is. Gives the function that eases the difference, once the game is back at its tick. */
export async function adoptState(
  engine: Engine,
  guard: Guard,
  codec: InputCodec,
  state: SharedState,
  isFirst: boolean,
): Promise<() => void> {
  const { runtime, carry, readSave, restoreSave } = engine;
  const text = JSON.stringify(withoutOwnParts(readSave(state.save)));
  const save = readSave(text);
  if (save.tick !== state.tick)
    throw engine.fail('INVALID_SAVE', "Another player's state is not of the tick that it claims.");
  let putPictureBack = (): void => undefined;
  const commit = (change: () => void): void => {
    const putChoicesBack = carry(runtime, LocalPart.choices);
    if (!isFirst) putPictureBack = carry(runtime, LocalPart.picture);
    runtime.journal.perform(['@restore', text, save.tick], change, false);
    putChoicesBack();
    if (isFirst && runtime.ui) runtime.core.forgetHandling();
    guard.opened(() => feedHeld(engine, codec, state));
  };
  await restoreSave(runtime, save, commit, { isVerbatim: true });
  return putPictureBack;
}
