import type { DescribedBox } from '../../modules/ui/interface.js';
import type { InterfaceLink } from '../../modules/ui/link.js';
import type { DeviceParts } from '../input/device-parts.js';
import { mayTakeFocus, type Place } from './text-entry.js';

type Entry = Omit<DescribedBox, 'entity'> & { readonly entity: { readonly $entity: number } };

function attributesOf({
  role,
  label,
  value,
  min,
  max,
  description,
  disabled,
}: Entry): Record<string, unknown> {
  const isNumber = typeof value === 'number';
  return {
    role: role === 'text' ? undefined : role,
    // A key binding is a button, which has no value of its own.
    'aria-label':
      role === 'text' ? undefined : role === 'button' && value ? `${label}: ${String(value)}` : label,
    'aria-description': description,
    'aria-disabled': disabled || undefined,
    'aria-checked': role === 'switch' ? value : undefined,
    'aria-selected': role === 'tab' ? value : undefined,
    'aria-valuenow': isNumber ? value : undefined,
    'aria-valuemin': min,
    'aria-valuemax': max,
    'aria-valuetext': role === 'spinbutton' ? value : undefined,
  };
}

/** An unseen element for each box that the player can reach, so that screen readers can find it and use it. */
export class AccessibleTree {
  readonly #parts: DeviceParts;
  readonly #link: InterfaceLink;
  readonly #root: HTMLElement;
  readonly #place: Place;
  /** By role and id. */
  #elements = new Map<string, HTMLElement>();
  #described = '';
  #focused: HTMLElement | undefined;

  constructor(parts: DeviceParts, link: InterfaceLink, root: HTMLElement, place: Place) {
    this.#parts = parts;
    this.#link = link;
    this.#root = root;
    this.#place = place;
    // A screen reader then leaves the arrows to the game.
    root.setAttribute('role', 'application');
  }

  /** While the player types, the page's focus belongs to the input. */
  update(isTyping: boolean): void {
    const described = this.#parts.core.describeInterface();
    if (described === this.#described) return;
    this.#described = described;
    const takesFocus = !isTyping && mayTakeFocus(this.#parts, this.#root.parentElement ?? this.#root);
    const former = this.#elements;
    this.#elements = new Map();
    let focused: HTMLElement | undefined;
    for (const entry of JSON.parse(described) as Entry[]) {
      if (isTyping && entry.focused) continue;
      const key = `${entry.role} ${String(entry.entity.$entity)}`;
      const element = former.get(key) ?? this.#create(entry);
      former.delete(key);
      this.#elements.set(key, element);
      this.#fill(element, entry);
      if (entry.focused) focused = element;
    }
    for (const gone of former.values()) gone.remove();
    // Moving an element would lose the focus, so only those that are out of place move.
    [...this.#elements.values()].forEach((element, index) => {
      if (this.#root.children[index] !== element)
        this.#root.insertBefore(element, this.#root.children[index] ?? null);
    });
    if (takesFocus && focused !== this.#focused) focused?.focus({ preventScroll: true });
    this.#focused = focused;
  }

  #create({ entity }: Entry): HTMLElement {
    const element = document.createElement('div');
    element.tabIndex = -1;
    element.addEventListener('click', () => {
      try {
        const { core } = this.#parts;
        if (core.findNode(entity.$entity) !== 0) core.clickWidget(entity.$entity);
        this.#link.passOn();
      } catch {
        // It is only text, or has gone since it was described.
      }
    });
    return element;
  }

  #fill(element: HTMLElement, entry: Entry): void {
    for (const [name, value] of Object.entries(
      attributesOf(entry) as Record<string, string | number | boolean | undefined>,
    )) {
      if (value === undefined) element.removeAttribute(name);
      else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
    }
    const text = entry.role === 'text' ? entry.label : entry.role === 'textbox' ? String(entry.value) : '';
    if (element.textContent !== text) element.textContent = text;
    this.#place(element, entry.rect);
  }
}
