import type { Resources } from '../../runtime/assets/resources.js';
import type { Display } from './display.js';

/** Shows loading on the canvas until the returned function is called. */
export function showProgress(
  resources: Resources,
  display: Display,
  background: string | undefined,
): () => void {
  const { context } = display;
  const { canvas } = context;
  let shown = 0;
  let isDrawn = false;
  const draw = (): void => {
    if (!isDrawn) return;
    const [width, height] = [canvas.width * 0.4, Math.max(4, canvas.height * 0.015)];
    const [left, top] = [(canvas.width - width) / 2, (canvas.height - height) / 2];
    context.save();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = background ?? 'transparent';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = '#8888';
    context.fillRect(left, top, width, height);
    context.fillStyle = '#f5b942';
    context.fillRect(left, top, width * shown, height);
    context.restore();
  };
  const advance = (): void => {
    const { loaded, total } = resources.progress.current;
    // Files lead to more files, so the total is a guess: the bar never goes back, and never quite ends.
    shown = Math.max(shown + (loaded > 0 ? (1 - shown) * 0.04 : 0), (0.6 * loaded) / (total + 1));
    isDrawn = true;
    draw();
  };
  resources.progress.listeners.add(advance);
  display.onCleared = draw;
  return () => {
    resources.progress.listeners.delete(advance);
    if (isDrawn) context.clearRect(0, 0, canvas.width, canvas.height);
    isDrawn = false;
  };
}
