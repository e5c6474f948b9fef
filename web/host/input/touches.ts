import { touchCount } from '../../bridge/layout.js';
import { contactChannel } from '../../runtime/input/channels.js';
import { listenToPointers, pointOf, type DeviceParts } from './device-parts.js';

/** Feeds fingers to a game, but for those that `intercept` takes. */
export function attachTouches(parts: DeviceParts, intercept: (event: PointerEvent) => boolean): void {
  const device = parts.feed.addDevice();
  /** The browser's id of each of the game's touches. */
  const fingers = new Array<number | undefined>(touchCount).fill(undefined);
  const lift = (touch: number, isCancelled: boolean): void => {
    if (fingers[touch] !== undefined) device.set(contactChannel(touch), 0, Number(isCancelled));
    fingers[touch] = undefined;
  };

  listenToPointers(parts, (event) => {
    if (event.pointerType !== 'touch' || intercept(event)) return;
    let touch = fingers.indexOf(event.pointerId);
    if (touch < 0 && event.type === 'pointerdown') touch = fingers.indexOf(undefined);
    if (touch < 0) return;
    if (event.type === 'pointercancel') {
      lift(touch, true);
      return;
    }
    const point = pointOf(parts, event);
    if (point) device.set(contactChannel(touch) + 1, point.x, point.y);
    if (event.type === 'pointerup') {
      lift(touch, false);
      return;
    }
    fingers[touch] = event.pointerId;
    device.set(contactChannel(touch), 1);
  });
  parts.focus.onLost.add(() => {
    for (let touch = 0; touch < touchCount; touch++) lift(touch, true);
  });
}
