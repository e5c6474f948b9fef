import type { Conditions } from '../../protocol/conditions.js';
import { randomCode } from '../../protocol/control.js';
import { find } from './frame.js';

const reconnectMilliseconds = 1000;

const socketAt = (path: string): string => new URL(path, location.href).href.replace(/^http/, 'ws');

/** Tells the server how bad this page's network is to be. The page's address keeps the values, for a reload. */
export class Sliders {
  /** The address at which the relay is that bad. */
  readonly relay: string;
  readonly #network = `?network=${randomCode()}`;
  readonly #inputs = [...document.querySelectorAll<HTMLInputElement>('input[type=range]')];
  #socket: WebSocket | undefined;

  constructor() {
    this.relay = socketAt(`../relay${this.#network}`);
    const kept = new URLSearchParams(location.hash.slice(1));
    for (const input of this.#inputs) {
      input.value = kept.get(input.id) ?? input.defaultValue;
      input.addEventListener('input', () => this.#apply());
      input.addEventListener('change', () => {
        const values = new URLSearchParams(this.#inputs.map(({ id, value }) => [id, value]));
        history.replaceState(null, '', `#${values.toString()}`);
      });
    }
    this.#connect();
    this.#apply();
  }

  #connect(): void {
    this.#socket = new WebSocket(socketAt(this.#network));
    this.#socket.onopen = () => this.#apply();
    this.#socket.onclose = () => setTimeout(() => this.#connect(), reconnectMilliseconds);
  }

  #apply(): void {
    for (const { id, value, dataset } of this.#inputs)
      find(`output[for=${id}]`).textContent = `${value}${dataset.unit ?? ''}`;
    const read = (id: keyof Conditions): number => find<HTMLInputElement>(`#${id}`).valueAsNumber;
    const conditions: Conditions = { delay: read('delay'), jitter: read('jitter'), loss: read('loss') / 100 };
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(conditions));
  }
}
