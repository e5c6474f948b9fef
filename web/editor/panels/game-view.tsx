import { useEffect, useEffectEvent, useRef, type CSSProperties } from 'react';
import type { Rectangle } from '../../index.js';
import { layOut, type DeviceScreen } from '../../tooling/view/screens.js';
import { gameElement, playState, run } from '../model/play/play.js';
import { customScreen, previewSettings, screens } from '../model/preview/settings.js';
import { editStage, opened } from '../model/state.js';
import { useStore } from '../model/store.js';
import { ScreenBar } from './preview/screen-bar.js';
import { fitCanvas, useRepainting, watchSize } from './repainting.js';

/** The open scene through its own camera. */
function Preview({ visible }: { visible: Rectangle }) {
  const shown = useStore(editStage);
  const canvas = useRef<HTMLCanvasElement>(null);
  const repaint = useRepainting(shown, () => {
    const context = fitCanvas(canvas.current);
    if (context && opened.get()) shown?.preview.paint(context, shown.look, visible);
  });
  const onResize = useEffectEvent(repaint);
  useEffect(() => watchSize(canvas.current, () => onResize()), []);
  return <canvas ref={canvas} className="preview" />;
}

function placeOn(screen: DeviceScreen, { x, y, width, height }: Rectangle): CSSProperties {
  const across = (length: number): string => `${(100 * length) / screen.width}%`;
  const down = (length: number): string => `${(100 * length) / screen.height}%`;
  return { left: across(x), top: down(y), width: across(width), height: down(height) };
}

export function GameView() {
  const [state, current, edited] = [useStore(playState), useStore(run), useStore(editStage)];
  const { screen: name, custom } = useStore(previewSettings);
  const box = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLDivElement>(null);
  useEffect(() => {
    area.current?.prepend(gameElement);
    return () => gameElement.remove();
  }, []);
  useEffect(() => {
    // While the Play button had the focus, a key that was meant for the game would press it again.
    if (state === 'playing' || state === 'starting') box.current?.focus();
    if (state !== 'paused') return undefined;
    // Nothing else draws a paused game when the inspector changes it.
    return current?.stage.tree.runtime.changes.watchAll(() => current.stage.game.render());
  }, [state, current]);
  const size = edited?.game.size ?? { x: 4, y: 3 };
  // The page that a game ships with has this default.
  const mode = edited?.options.scale ?? 'fit';
  const device = name === customScreen ? custom : screens[name];
  const screen = device ?? { width: size.x, height: size.y, ratio: 1 };
  const layout = layOut(screen, size, mode);
  return (
    <>
      {edited && <ScreenBar size={size} mode={mode} layout={device && layout} />}
      <div ref={box} className="game-view" tabIndex={0} onPointerDown={() => box.current?.focus()}>
        <div
          className={`game-screen ${device ? 'device' : ''}`}
          style={{ '--shape': screen.width / screen.height } as CSSProperties}
        >
          <div ref={area} className="game-area" style={placeOn(screen, layout.canvas)}>
            {state === 'stopped' && <Preview visible={layout.visible} />}
          </div>
        </div>
        {state === 'playing' && <span className="hint">Click here to give the game the keyboard</span>}
      </div>
    </>
  );
}
