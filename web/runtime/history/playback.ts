import { EngineError, reasonOf } from '../../bridge/errors.js';
import type { Runtime } from '../runtime.js';
import { runningHook, watchImpurities } from './impurities.js';
import type { Log, Position } from './log.js';
import { checksAgree } from './packing.js';
import { differences, type Recording } from './recording.js';
import { redo } from './redoing.js';
import { usualCauses } from './usual-causes.js';

/** Runs a recording's log up to `target`, and with `verify` stops at the first tick that differs. */
export async function playBack(
  runtime: Runtime,
  recording: Recording,
  log: Log,
  target: Position,
  verify: boolean,
): Promise<void> {
  const { core, journal, ticker } = runtime;
  let impurity: string | undefined;
  const diverge = (detail = '', cause?: unknown): never => {
    const tick = core.tick();
    const reasons = [...differences(runtime, recording), ...(impurity ? [impurity] : [])];
    const when = tick === 0 ? ', before any input' : '';
    const message = `The replay differs from the recording at tick ${String(tick)}${when}${detail || '.'}`;
    throw new EngineError('REPLAY_DIVERGED', `${message} ${reasons.join(' ') || usualCauses}`, {
      tick,
      cause,
    });
  };
  const compare = (): void => {
    const check = core.shortHash();
    if (verify && !checksAgree(check, log.checks[journal.step] ?? check)) diverge();
    // The game may go on from here, and seek.
    log.checks[journal.step] = check;
  };
  const { aroundTick } = ticker;
  ticker.aroundTick ??= watchImpurities((call, instead) => {
    impurity ??= `${runningHook(runtime)} called ${call} at tick ${String(core.tick())}: use ${instead}.`;
  });
  try {
    await redo(runtime, target, {
      beforeTick() {
        if (journal.step === 0) compare();
      },
      afterTick: compare,
      onFailure(error) {
        if (error instanceof EngineError && error.code === 'HOOK_FAILED') throw error;
        if (verify) diverge(`, where a recorded change failed: ${reasonOf(error)}`, error);
      },
    });
  } finally {
    ticker.aroundTick = aroundTick;
  }
  if (verify && !journal.hasFuture && recording.hash !== '' && recording.hash !== core.hash()) diverge();
}
