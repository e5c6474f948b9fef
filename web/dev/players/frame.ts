import { reasonOf } from '../../bridge/errors.js';
import type { Game } from '../../index.js';
import type { Session, Status } from '../../net/index.js';
import { hostKey, type FrameHost } from './host.js';

export interface FrameSettings extends Pick<FrameHost, 'server' | 'room' | 'onGame' | 'restart'> {
  /** Frames of one tab share their storage, and a reloaded one finds its seat there by this. */
  readonly name: string;
  /** The number that it will most likely get. */
  readonly player: number;
  /** The relay has given it a seat, or refused one. */
  readonly onAnswered: () => void;
  readonly onRemove: () => void;
}

const phases: Record<Status['phase'], string> = {
  connecting: 'Connecting…',
  waiting: 'Waiting for players…',
  loading: 'Getting the game’s state…',
  playing: 'Playing',
  reconnecting: 'Reconnecting…',
  ended: 'Offline. Reload to join again.',
};

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- as querySelector has
export const find = <Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found => within.querySelector(selector) as Found;

/** One player of the page: a copy of the game, under a bar that says how it is doing. */
export class PlayerFrame {
  readonly element = find<HTMLTemplateElement>('#player').content.firstElementChild?.cloneNode(
    true,
  ) as HTMLElement;
  isAnswered = false;
  player: number;
  readonly #frame = find<HTMLIFrameElement>('iframe', this.element);
  #game: Game | undefined;
  #session: Session | undefined;
  #phase: Status['phase'] | undefined;
  #failure: string | undefined;

  constructor({ name, player, onAnswered, onRemove, ...shared }: FrameSettings) {
    const address = new URL(`../${location.search}#room=${shared.room}`, location.href).href;
    const noteAnswer = (): void => {
      this.isAnswered = true;
      onAnswered();
    };
    const host: FrameHost = {
      ...shared,
      onGame: (game, range) => {
        this.#game = game;
        shared.onGame(game, range);
      },
      onStatus: ({ phase }) => {
        [this.#phase, this.#failure] = [phase, undefined];
        if (phase !== 'connecting') noteAnswer();
      },
      onSession: (session) => (this.#session = session),
      onFailure: (error) => {
        this.#failure = reasonOf(error);
        noteAnswer();
      },
    };
    this.player = player;
    Object.assign(this.#frame, { name, src: address, [hostKey]: host });
    this.#frame.addEventListener('load', () => {
      const page = this.#frame.contentWindow;
      // A game keeps a click from doing what it usually does, which includes this.
      page?.addEventListener('pointerdown', () => this.focus(), true);
      page?.addEventListener('pagehide', () => {
        this.#game = this.#session = this.#phase = this.#failure = undefined;
      });
    });
    find('header', this.element).addEventListener('click', () => this.focus());
    find('.reload', this.element).addEventListener('click', () => {
      // A game that has left the room has taken it out of its address.
      this.#frame.contentWindow?.history.replaceState(null, '', address);
      this.#frame.contentWindow?.location.reload();
    });
    find('.remove', this.element).addEventListener('click', (event) => {
      event.stopPropagation();
      onRemove();
    });
  }

  get hasKeyboard(): boolean {
    return document.activeElement === this.#frame;
  }

  focus(): void {
    this.#frame.focus();
    this.#frame.contentWindow?.focus();
  }

  refresh(showsOverlay: boolean, mayRemove: boolean): void {
    const session = this.#phase === 'playing' ? this.#session : undefined;
    this.player = session?.player ?? this.player;
    const status = this.#failure ?? (this.#phase ? phases[this.#phase] : 'Loading…');
    const textContent = session ? `${String(session.stats.ping)} ms ping` : status;
    this.element.ariaLabel = this.#frame.title = `Player ${String(this.player)}`;
    find('h2', this.element).textContent = this.#frame.title;
    Object.assign(find('.status', this.element), { textContent, title: textContent });
    find<HTMLButtonElement>('.remove', this.element).disabled = !mayRemove;
    this.element.classList.toggle('focused', this.hasKeyboard);
    this.element.classList.toggle('failed', this.#failure !== undefined);
    if (this.#game) this.#game.display.overlay = showsOverlay;
  }

  /** A frame that only vanished would keep its seat for 30 seconds. */
  remove(): void {
    this.#game?.destroy();
    this.element.remove();
  }
}
