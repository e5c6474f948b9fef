import type { InterfaceLink } from '../../modules/ui/link.js';
import type { Rectangle } from '../../runtime/objects/bounds.js';
import type { DeviceParts } from '../input/device-parts.js';

export type Place = (element: HTMLElement, rect: Rectangle) => void;

/** The text field that has the focus. Offsets are bytes of UTF-8. */
interface Typing {
  readonly id: number;
  readonly value: string;
  readonly anchor: number;
  readonly caret: number;
  readonly secret: boolean;
  readonly label: string;
  readonly rect: Rectangle;
}

const entries = new WeakSet<EventTarget>();
const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

export const isTextEntry = (target: EventTarget | undefined): boolean =>
  target !== undefined && entries.has(target);

/** Whether the page's focus is nowhere, or on the game. Any other element keeps it. */
export function mayTakeFocus({ canvas, focus }: DeviceParts, sheet: Element): boolean {
  const { activeElement } = canvas.getRootNode() as Document | ShadowRoot;
  const active = activeElement ?? document.activeElement;
  return (
    focus.isHeld &&
    (active === null || active === document.body || active === canvas || sheet.contains(active))
  );
}

/** An unseen input over the text field that has the focus. It brings the browser's IME, paste and phones' keyboards. */
export class TextEntry {
  readonly #parts: DeviceParts;
  readonly #link: InterfaceLink;
  readonly #sheet: HTMLElement;
  readonly #place: Place;
  readonly #input = document.createElement('input');
  #field = 0;
  #isComposing = false;
  /** The input's value and selection when it last agreed with the core. */
  #agreed = '';

  constructor(parts: DeviceParts, link: InterfaceLink, sheet: HTMLElement, place: Place) {
    this.#parts = parts;
    this.#link = link;
    this.#sheet = sheet;
    this.#place = place;
    const input = this.#input;
    entries.add(input);
    Object.assign(input, {
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: false,
      tabIndex: -1,
      enterKeyHint: 'done',
    });
    // An iPhone zooms in on smaller text.
    input.style.cssText = 'font-size:16px;padding:0;border:0;caret-color:transparent';
  }

  get isActive(): boolean {
    return this.#field !== 0;
  }

  listen(): void {
    const { canvas, core, focus, signal } = this.#parts;
    const input = this.#input;
    input.addEventListener('input', () => this.#read(), { signal });
    input.addEventListener('compositionstart', () => (this.#isComposing = true), { signal });
    const finishComposing = (): void => {
      this.#isComposing = false;
      this.#read(true);
    };
    input.addEventListener('compositionend', finishComposing, { signal });
    // A phone opens its keyboard only for a focus in the course of a tap.
    const refocus = (event: PointerEvent): void => {
      if (event.composedPath()[0] !== canvas || signal.aborted) return;
      this.update();
      if (!this.isActive) return;
      if (event.pointerType === 'touch') input.blur();
      input.focus({ preventScroll: true });
    };
    addEventListener('pointerup', refocus, { signal });
    // A press would take the focus from the input again.
    const keepFocus = (event: Event): void => {
      if (core.isTyping()) event.preventDefault();
    };
    canvas.addEventListener('mousedown', keepFocus, { signal });

    // In fullscreen, or once the page has moved its focus, the input hears nothing. Plain keys and pasting still work.
    const type = (event: Event, text: string | undefined): void => {
      const [target] = event.composedPath();
      if (
        !text ||
        target === input ||
        !focus.isHeld ||
        !mayTakeFocus(this.#parts, this.#sheet) ||
        !core.isTyping()
      )
        return;
      core.typeText(text);
      this.#link.passOn();
    };
    const typedBy = (event: KeyboardEvent): string | undefined =>
      /^.$/u.test(event.key) && (event.getModifierState('AltGraph') || !(event.ctrlKey || event.metaKey))
        ? event.key
        : undefined;
    addEventListener('keydown', (event) => type(event, typedBy(event)), { signal });
    addEventListener('paste', (event) => type(event, event.clipboardData?.getData('text')), { signal });
  }

  update(): void {
    const { core } = this.#parts;
    const input = this.#input;
    if (!core.isTyping()) {
      this.#field = 0;
      input.remove();
      return;
    }
    const describe = (): Typing | null => JSON.parse(core.describeTyping()) as Typing | null;
    // Moving the caret fires no event that every browser has.
    if (describe()?.id === this.#field) this.#read();
    const typing = describe();
    if (!typing) return;
    this.#place(input, typing.rect);
    const isNew = typing.id !== this.#field;
    this.#field = typing.id;
    if (isNew) {
      this.#isComposing = false;
      input.type = typing.secret ? 'password' : 'text';
      input.setAttribute('aria-label', typing.label);
      const takesFocus = mayTakeFocus(this.#parts, this.#sheet);
      this.#sheet.append(input);
      if (takesFocus) input.focus({ preventScroll: true });
    }
    if (!this.#isComposing) this.#write(typing);
  }

  #state(): [text: string, anchor: number, caret: number] {
    const { value, selectionStart, selectionEnd, selectionDirection } = this.#input;
    const bytesTo = (offset: number | null): number => encoder.encode(value.slice(0, offset ?? 0)).length;
    const [start, end] = [bytesTo(selectionStart), bytesTo(selectionEnd)];
    return selectionDirection === 'backward' ? [value, end, start] : [value, start, end];
  }

  #read(evenIfSame = false): void {
    const state = this.#state();
    if (JSON.stringify(state) === this.#agreed && !evenIfSame) return;
    this.#agreed = JSON.stringify(state);
    this.#parts.core.replaceText(...state);
    this.#link.passOn();
  }

  #write({ value, anchor, caret }: Typing): void {
    const input = this.#input;
    if (JSON.stringify([value, anchor, caret]) === JSON.stringify(this.#state()) && this.#agreed !== '')
      return;
    const unitsTo = (bytes: number): number =>
      decoder.decode(encoder.encode(value).subarray(0, bytes)).length;
    if (input.value !== value) input.value = value;
    input.setSelectionRange(
      unitsTo(Math.min(anchor, caret)),
      unitsTo(Math.max(anchor, caret)),
      caret < anchor ? 'backward' : 'forward',
    );
    this.#agreed = JSON.stringify(this.#state());
  }
}
