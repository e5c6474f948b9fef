import { flushSync } from 'react-dom';

/** The names of a control and of the regions around it, which its successor will have too. */
function addressOf(control: Element): string {
  const names = [];
  for (let each: Element | null = control; each; each = each.parentElement) names.push(each.ariaLabel);
  return names.filter(Boolean).join('\n');
}

/**
 * Call it before the inspector is made anew, and what it gives afterwards. Without the focus back in its field, the
 * next Backspace would delete the entity.
 */
export function holdFocus(): () => void {
  const control = document.activeElement;
  const panel = control?.closest('.panel');
  if (!control?.ariaLabel || !panel) return () => undefined;
  const address = addressOf(control);
  const { selectionStart = null, selectionEnd = null } = control as Partial<HTMLInputElement>;
  return () => {
    flushSync(() => undefined);
    const controls = [...panel.querySelectorAll<HTMLElement>('[aria-label]')];
    const successor = controls.find((each) => addressOf(each) === address);
    successor?.focus();
    if (selectionStart !== null)
      (successor as Partial<HTMLInputElement> | undefined)?.setSelectionRange?.(selectionStart, selectionEnd);
  };
}
