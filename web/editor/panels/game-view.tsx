import { useEffect, useEffectEvent, useRef } from 'react';
import { gameElement, playState, run } from '../model/play/play.js';
import { editStage, opened } from '../model/state.js';
import { useStore } from '../model/store.js';
import { fitCanvas, useRepainting, watchSize } from './repainting.js';

/** The open scene through its own camera. */
function Preview() {
  const shown = useStore(editStage);
  const canvas = useRef<HTMLCanvasElement>(null);
  const repaint = useRepainting(shown, () => {
    const context = fitCanvas(canvas.current);
    if (context && opened.get()) shown?.preview.paint(context, shown.look);
  });
  const onResize = useEffectEvent(repaint);
  useEffect(() => watchSize(canvas.current, () => onResize()), []);
  const { x = 4, y = 3 } = shown?.game.size ?? {};
  return (
    <canvas
      ref={canvas}
      className="preview"
      style={{ width: `min(100cqw, ${(100 * x) / y}cqh)`, aspectRatio: `${x} / ${y}` }}
    />
  );
}

export function GameView() {
  const [state, current] = [useStore(playState), useStore(run)];
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.prepend(gameElement);
    return () => gameElement.remove();
  }, []);
  useEffect(() => {
    // While the Play button had the focus, a key that was meant for the game would press it again.
    if (state === 'playing' || state === 'starting') box.current?.focus();
    if (state !== 'paused') return undefined;
    // Nothing else draws a paused game when the inspector changes it.
    return current?.stage.tree.runtime.changes.watchAll(() => current.stage.game.render());
  }, [state, current]);
  return (
    <div ref={box} className="game-view" tabIndex={0} onPointerDown={() => box.current?.focus()}>
      {state === 'stopped' && <Preview />}
      {state === 'playing' && <span className="hint">Click here to give the game the keyboard</span>}
    </div>
  );
}
