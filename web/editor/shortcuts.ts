import { isFocusLost } from './model/focus.js';
import { attempt, question, toast } from './model/notices.js';
import * as play from './model/play/play.js';
import { selected } from './model/state.js';
import type { MenuAction } from './ui/menus.js';
import { commands } from './commands.js';

/** These work even while a field is being typed in, or the game has the keyboard. */
const everywhere: readonly MenuAction[] = [
  commands.save,
  commands.saveAs,
  commands.play,
  commands.pause,
  commands.step,
];

const history: readonly MenuAction[] = [commands.undo, commands.redo];
const removals: readonly MenuAction[] = [commands.delete, commands.cut];

/** Those that leave to the focused element the keys that are its own. */
function offeredIn(target: Element, keys: string): readonly MenuAction[] {
  if (target.matches('[data-commits]:not([data-typed])')) return [...everywhere, ...history];
  if (target.matches('textarea, [contenteditable], input:not([type=checkbox], [type=range], [type=color])'))
    return everywhere;
  // A letter chooses from a dropdown.
  if (target.matches('select') && keys.length === 1) return [];
  const isOwn =
    isFocusLost() || target.closest('input, select, .cards :is(button, [tabindex]), .assets') !== null;
  return Object.values(commands).filter((command) => !(isOwn && removals.includes(command)));
}

function keysOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // A layout with no Latin letters still has them in their usual places.
  const name = /^[ -~]+$/.test(key)
    ? key.replace(/^.$/, (letter) => letter.toUpperCase())
    : code.replace('Key', '');
  return `${ctrlKey || metaKey ? 'Mod+' : ''}${altKey ? 'Alt+' : ''}${shiftKey ? 'Shift+' : ''}${name}`;
}

export function listenForShortcuts(): void {
  document.addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    const isForGame =
      ['starting', 'playing'].includes(play.playState.get()) && target.closest('.game-view') !== null;
    // A game listens on the window, and must not hear what is meant for the editor.
    if (!isForGame) event.stopPropagation();
    if (event.defaultPrevented || question.get() || target.closest('.menu, .picker, dialog')) return;
    const keys = keysOf(event);
    if (keys === 'Mod+C' && getSelection()?.isCollapsed === false) return;
    const offered = isForGame ? everywhere : offeredIn(target, keys);
    const command = offered.find((each) => each.keys?.includes(keys));
    if (!command?.run) return;
    event.preventDefault();
    if (command.isEnabled?.() !== false) attempt(command.run);
    else if (command.refusal && selected().length > 0) toast({ level: 'warning', text: command.refusal });
    // Undo takes the focus from a field, and a Backspace that followed would delete the entity.
    if (history.includes(command) && target.matches('[data-commits]')) target.focus();
  });
}
