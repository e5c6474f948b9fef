import { Channel, Code } from '../../bridge/layout.js';
import { listenToPointers, pointOf, roundPixels, type DeviceParts } from './device-parts.js';

/** In the order of the bits of `PointerEvent.buttons`. */
const buttonNames = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];
/** By `WheelEvent.deltaMode`: in a pixel, a line and a page. */
const wheelPixels = [1, 100 / 3, 800];

/** Feeds the mouse or a pen to a game. */
export function attachPointer(parts: DeviceParts): void {
  const { core, feed, canvas, focus, signal } = parts;
  const device = feed.addDevice();
  const codes = buttonNames.map((name) => core.inputCode(name));
  let held = 0;
  const setButtons = (buttons: number, isCancelled = false): void => {
    codes.forEach((code, bit) => {
      if (((buttons ^ held) >> bit) & 1) device.set(code, (buttons >> bit) & 1, Number(isCancelled));
    });
    held = buttons;
  };
  const move = (event: MouseEvent): void => {
    const point = pointOf(parts, event);
    if (point) device.set(Channel.mouse, point.x, point.y);
  };

  listenToPointers(parts, (event) => {
    if (event.pointerType === 'touch') return;
    if (event.type === 'pointercancel') {
      setButtons(0, true);
      return;
    }
    // A drag that began on the canvas is followed beyond it; one that began elsewhere presses nothing.
    const isOver = event.composedPath()[0] === canvas;
    if (!isOver && held === 0) return;
    move(event);
    device.set(Channel.hover, Number(isOver));
    if (held !== 0 || event.type === 'pointerdown') setButtons(event.buttons);
  });
  canvas.addEventListener(
    'pointerleave',
    (event) => {
      if (event.pointerType !== 'touch') device.set(Channel.hover, 0);
    },
    { signal },
  );
  focus.onLost.add(setButtons.bind(undefined, 0, true));

  const onWheel = (event: WheelEvent): void => {
    const unit = wheelPixels[event.deltaMode] ?? 1;
    const [x, y] = [roundPixels(event.deltaX * unit), roundPixels(event.deltaY * unit)];
    move(event);
    const isTaken = feed.scroll(x, y) && !event.ctrlKey;
    const way = Math.abs(x) > Math.abs(y) ? Number(x > 0) : 2 + Number(y > 0);
    if (isTaken || feed.readsWheel || core.claimsCode(Code.firstWheel + way, event.ctrlKey))
      event.preventDefault();
  };
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });

  const keepMenuAway = (event: Event): void => {
    // A long touch would open it too.
    const isTouch = (event as Partial<PointerEvent>).pointerType === 'touch';
    if (isTouch || core.claimsCode(core.inputCode('MouseRight'), false)) event.preventDefault();
  };
  canvas.addEventListener('contextmenu', keepMenuAway, { signal });
  const keepPage = (event: MouseEvent): void => {
    // Back and forward, which have the same numbers as bits and as buttons.
    const code = event.button >= 3 ? codes[event.button] : undefined;
    if (code !== undefined && core.claimsCode(code, false)) event.preventDefault();
  };
  canvas.addEventListener('mouseup', keepPage, { signal });
}
