import { FlaskConical, SkipBack, SkipForward, StepBack, StepForward } from 'lucide-react';
import { useState, type CSSProperties } from 'react';
import { messages } from '../model/log.js';
import { attempt } from '../model/notices.js';
import { seek, stepOnce } from '../model/play/play.js';
import { exportRecording } from '../model/play/recordings.js';
import { tickAt } from '../model/play/run-steps.js';
import type { Stage } from '../model/stage.js';
import { useStore } from '../model/store.js';
import { IconButton } from '../ui/controls.js';
import { useFrames } from '../ui/use-frames.js';

const maxMarks = 50;

export function Timeline({ stage }: { stage: Stage }) {
  const { game, tree } = stage;
  const { journal } = tree.runtime;
  const [{ step, end, log, tick }, setSpan] = useState({ step: 0, end: 0, log: journal.log, tick: 0 });
  const errors = useStore(messages).filter(({ level, about }) => level === 'error' && about?.stage === stage);
  useFrames(() => {
    if (tree.runtime.bridge.hasEnded() || tree.runtime.isSeeking) return;
    const now = { step: journal.step, end: journal.log?.end.step ?? 0, log: journal.log, tick: game.tick };
    if (now.step !== step || now.end !== end || now.log !== log || now.tick !== tick) setSpan(now);
  });
  const goTo = (wanted: number): void => {
    const next = Math.min(end, Math.max(0, wanted));
    setSpan({ step: next, end, log, tick: log ? tickAt(log, next) : 0 });
    attempt(() => seek(wanted));
  };
  const shareOf = (at: number): string => `${(100 * at) / Math.max(1, end)}%`;
  return (
    <div className="timeline">
      <IconButton icon={SkipBack} label="Go to the start" run={() => goTo(0)} />
      <IconButton icon={StepBack} label="Back one tick" run={() => goTo(step - 1)} />
      <IconButton icon={StepForward} label="Forward one tick" run={stepOnce} />
      <IconButton icon={SkipForward} label="Go to the end" run={() => goTo(end)} />
      <div className="track" style={{ '--fill': shareOf(step) } as CSSProperties}>
        <input
          type="range"
          aria-label="Timeline"
          min={0}
          max={end}
          value={step}
          onChange={({ target }) => goTo(target.valueAsNumber)}
        />
        {errors.slice(0, maxMarks).map(
          ({ serial, text, about: { step: at = 0, tick: then = 0 } = {} }) =>
            // One from before a hot reload belongs to another timeline.
            log &&
            at <= end &&
            tickAt(log, at) === then && (
              <button
                key={serial}
                className="mark"
                title={text}
                style={{ left: shareOf(at) }}
                onClick={() => goTo(at)}
              />
            ),
        )}
      </div>
      <output aria-label="Tick" aria-live="off">
        <b>{tick}</b> / {log ? tickAt(log, end) : 0} · {(tick / tree.runtime.tickRate).toFixed(2)} s
      </output>
      <button onClick={() => attempt(exportRecording)}>
        <FlaskConical /> Export test…
      </button>
    </div>
  );
}
