import { flushSync } from 'react-dom';

/** The labels of a control and of the regions around it. They identify the control after the inspector is rebuilt. */
function addressOf(control: Element): string {
  const names = [];
  for (let each: Element | null = control; each; each = each.parentElement) names.push(each.ariaLabel);
  return names.filter(Boolean).join('\n');
}

let isLost = false;

/** Whether the focused control has just vanished. A Backspace may still be meant for it. */
export const isFocusLost = (): boolean => isLost && document.activeElement === document.body;

/** Whether a field holds half-typed text. Committing it would change it: "12." would become "12". */
export const isTyping = (): boolean =>
  document.hasFocus() && !!document.activeElement?.matches('[data-typed]');

let latestDrag: AbortSignal | undefined;

/** The signal aborts when the drag ends. */
export const noteDrag = (signal: AbortSignal): void => void (latestDrag = signal);

/** A drag holds nodes of the game that it began in, so the rest of it would be lost to a reload. */
export async function untilDragEnds(): Promise<void> {
  while (latestDrag?.aborted === false)
    await new Promise((resolve) => latestDrag?.addEventListener('abort', resolve));
}

/** Call it before the inspector is rebuilt. Call the function that it gives afterwards, to put the focus back. */
export function holdFocus(): () => void {
  const control = document.activeElement;
  if (!control || control === document.body) return () => undefined;
  const panel = control.closest('.panel');
  const address = addressOf(control);
  const { selectionStart = null, selectionEnd = null } = control as Partial<HTMLInputElement>;
  return () => {
    flushSync(() => undefined);
    if (document.activeElement !== document.body) return;
    const controls = [...(panel?.querySelectorAll<HTMLElement>('[aria-label]') ?? [])];
    const successor = control.ariaLabel ? controls.find((each) => addressOf(each) === address) : undefined;
    isLost = !successor && control.matches('input, textarea');
    addEventListener('pointerdown', () => (isLost = false), { once: true, capture: true });
    successor?.focus();
    if (selectionStart !== null)
      (successor as Partial<HTMLInputElement> | undefined)?.setSelectionRange?.(selectionStart, selectionEnd);
  };
}
