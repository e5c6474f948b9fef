// Takes a game into a match, and out of it again.

import type { Entry } from '../../runtime/history/entry.js';
import type { Log } from '../../runtime/history/log.js';
import type { Engine } from '../engine.js';
import { InputCodec } from '../rollback/input-codec.js';
import { captureState } from '../rollback/shared-state.js';
import { checkInterval } from '../rollback/simulation.js';
import { newRoomData } from '../room/room-state.js';
import { addressCheckFor } from './addresses.js';
import type { Handover } from './handover.js';
import { Match, type MatchSettings } from './match.js';

const goingOffline: Entry = ['players.setOnline', false];

/** The first player's game, as it is now, is the one that everyone plays. */
function found(engine: Engine): Handover {
  const { game, runtime } = engine;
  const { core } = runtime;
  const actions = Object.keys(game.input.bindings());
  if (runtime.ui) runtime.writer.shareSettings();
  const state = captureState(engine, new InputCodec(runtime, actions));
  return {
    position: 0,
    seed: runtime.seed,
    actions,
    room: newRoomData(state.tick, core.mostPlayers()),
    frames: [],
    state,
  };
}

/** What set-up worked out from its seed may live in the author's own variables, so it must run again with the room's. */
async function takeSeed({ history, runtime }: Engine, seed: number | string): Promise<void> {
  if (seed === runtime.seed) return;
  // A game that was filled from outside its set-up would lose that.
  if (history.afterSetUp.hasUsedChance && !runtime.journal.since.changes) await history.restart(seed);
  runtime.seed = seed;
}

export interface OnlineGame {
  readonly match: Match;
  /** The game goes on from where it is, with this machine's own devices. */
  readonly goOffline: () => void;
}

/** With no handover, it begins the match. A failure leaves the game offline. */
export function goOnline(settings: MatchSettings, given: Handover | undefined): Promise<OnlineGame> {
  const { engine } = settings;
  const { history, runtime, writeRecording } = engine;
  const { bridge, core, journal, resources } = runtime;
  return history.exclusively(async () => {
    const handover = given ?? found(engine);
    await takeSeed(engine, handover.seed);
    const before = {
      log: journal.log,
      checkpoints: journal.checkpoints,
      step: journal.step,
      cursor: journal.cursor,
    };
    const log: Log = history.newLog(handover.state.tick);
    const match = new Match(settings, handover);
    const detach = (): void => {
      match.end();
      runtime.online = resources.files.checkAddress = undefined;
      journal.checkInterval = 1;
    };
    journal.noteGoing();
    journal.begin(log);
    journal.checkInterval = checkInterval;
    resources.files.checkAddress = addressCheckFor(runtime);
    runtime.online = match;
    try {
      await match.parts.simulation.adopt(handover.state, true);
    } catch (error) {
      detach();
      Object.assign(journal, before);
      journal.since.ticks = true;
      journal.setLog(before.log, before.checkpoints);
      throw error;
    }
    core.setLocalPlayer(match.viewer);
    const checkpoints = history.newCheckpoints();
    checkpoints?.take(journal);
    history.matchRecording = () => {
      const whole = log.startingWith([], false);
      whole.add(journal.step, goingOffline);
      return writeRecording(
        runtime,
        Object.assign(whole, { bindings: log.bindings, settings: log.settings }),
        journal.isInside ? '' : core.hash(),
      );
    };
    const goOffline = (): void => {
      detach();
      if (bridge.hasEnded()) return;
      core.rebind('');
      core.setLocalPlayer(0);
      if (runtime.ui) core.noteSentEvents('[]');
      runtime.writer.setOnline(false);
      const hash = core.hash();
      history.matchRecording = checkpoints ? undefined : () => writeRecording(runtime, log, hash);
      journal.setLog(checkpoints && log, checkpoints);
      journal.resume();
    };
    return { match, goOffline };
  });
}
