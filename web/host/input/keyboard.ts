import { isTextEntry } from '../interface/text-entry.js';
import type { DeviceParts } from './device-parts.js';

/** Controls that take no text, with the keys that they do use. A focused checkbox must not take the game's keys. */
const controlKeys: Readonly<Record<string, RegExp | undefined>> = {
  checkbox: /^Space/,
  radio: /^(Space|Arrow)/,
  range: /^(Arrow|Home|End|Page)/,
  button: /^(Space|Enter)/,
  submit: /^(Space|Enter)/,
  color: /^(Space|Enter)/,
  file: /^(Space|Enter)/,
};

function isForControl(event: KeyboardEvent, buttonsWork: boolean): boolean {
  const [target] = event.composedPath();
  if (isTextEntry(target))
    return event.isComposing || !/^(Tab|Enter|Escape|ArrowUp|ArrowDown|Shift)$/.test(event.key);
  if (target instanceof HTMLInputElement) return controlKeys[target.type]?.test(event.code) ?? true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('button,a[href],summary')) return buttonsWork && /^(Space|Enter)/.test(event.code);
  return target.isContentEditable || ['TEXTAREA', 'SELECT'].includes(target.tagName);
}

/** A phone's keyboard gives its Enter no code. */
const nameOf = ({ code, key }: KeyboardEvent): string => code || key;

/** Feeds the page's key events to a game. */
export function attachKeyboard({ core, feed, focus, signal }: DeviceParts, isStopped: () => boolean): void {
  const device = feed.addDevice();
  const held = new Map<string, number>();
  const release = (name: string): void => {
    const code = held.get(name);
    if (code !== undefined) device.set(code, 0);
    held.delete(name);
  };
  const releaseAll = (): void => {
    for (const name of held.keys()) release(name);
  };

  // The button that started a game keeps the focus, and must not take its keys. One that resumes it must, and so must
  // one that the player has since reached with Tab.
  let isTabDown = false;
  let hasTabbed = false;

  const onKeyDown = (event: KeyboardEvent): void => {
    isTabDown = event.code === 'Tab' && !isStopped();
    hasTabbed &&= !isStopped();
    if (!focus.isHeld || isForControl(event, hasTabbed || isStopped())) return;
    let code;
    try {
      code = core.inputCode(nameOf(event));
    } catch {
      // Some keyboards have keys that no standard names.
      return;
    }
    // macOS sends no key-up for what is released while Command is down, so this may be a second press.
    if (event.metaKey && !event.repeat) release(nameOf(event));
    if (event.repeat) feed.resync();
    held.set(nameOf(event), code);
    device.set(code, 1);
    // Bound keys must not scroll the page, but the browser keeps the shortcuts that the game has no chord for.
    const isShortcut = (event.ctrlKey || event.metaKey) && !/^(Control|Meta|Arrow|Space)/.test(event.code);
    if (core.claimsCode(code, isShortcut) || (feed.isTaken(code) && !isShortcut)) event.preventDefault();
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    isTabDown = false;
    if (event.code.startsWith('Meta')) releaseAll();
    else release(nameOf(event));
  };

  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', onKeyUp, { signal, capture: true });
  addEventListener('focusin', () => (hasTabbed = isTabDown), { signal });
  addEventListener('pointerdown', () => (hasTabbed = isTabDown = false), { signal, capture: true });
  focus.onLost.add(releaseAll);
}
