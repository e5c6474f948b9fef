// The wires of a fake network.

import type { PeerEvents, Peers, Socket, SocketEvents } from '../../net/transport/environment.js';
import { arrivalTimes, type Conditions } from '../../protocol/conditions.js';
import type { Relay } from '../../relay/relay.js';
import type { VirtualClock } from './virtual-clock.js';

export type { Conditions };

export interface Wires {
  readonly clock: VirtualClock;
  readonly conditions: Readonly<Conditions>;
  readonly random: () => number;
}

/** One player's machine. */
export class Machine {
  /** Nothing gets in or out before this time. */
  cutUntil = 0;
  readonly #wires: Wires;
  readonly #breaks = new Set<() => void>();

  constructor(wires: Wires) {
    this.#wires = wires;
  }

  get isCut(): boolean {
    return this.#wires.clock.now() < this.cutUntil;
  }

  /** Its connections die without a word, as when a cable is pulled. */
  cut(milliseconds: number): void {
    this.cutUntil = this.#wires.clock.now() + milliseconds;
    for (const breakOff of this.#breaks) breakOff();
  }

  openSocket(relay: Relay, events: SocketEvents): Socket {
    const { clock } = this.#wires;
    const [up, down] = [this.#stream(), this.#stream()];
    let [isBroken, isClosed] = [false, false];
    const toRelay = (deliver: () => void): void => up(() => isBroken || deliver());
    const toPlayer = (deliver: () => void): void => down(() => isBroken || isClosed || deliver());
    const connection = relay.accept({
      send: (data) => toPlayer(() => events.onMessage(data)),
      close: () => toPlayer(() => events.onClose()),
    });
    const breakOff = (): void => {
      isBroken = true;
      this.#breaks.delete(breakOff);
      clock.after(relayTimeout, () => connection.closed());
    };
    this.#breaks.add(breakOff);
    if (this.isCut) {
      breakOff();
      clock.after(0, () => isClosed || events.onClose());
    }
    toPlayer(() => events.onOpen());
    return {
      send: (data) => toRelay(() => connection.receive(data)),
      close: () => {
        isClosed = true;
        this.#breaks.delete(breakOff);
        toRelay(() => connection.closed());
      },
    };
  }

  #stream(): (deliver: () => unknown) => void {
    const { clock, conditions, random } = this.#wires;
    const arrivalOf = arrivalTimes(conditions, random);
    return (deliver) => void clock.at(arrivalOf(clock.now()), deliver);
  }
}

/** In milliseconds: until a relay notices a dead connection. */
const relayTimeout = 3000;

/** Stands for WebRTC. A signal is the number of the sender's endpoint. */
export class FakePeers implements Peers {
  readonly #wires: Wires;
  readonly #machine: Machine;
  readonly #events: PeerEvents;
  readonly #all: FakePeers[];
  readonly #bySeat = new Map<number, FakePeers>();

  /** `all` are the endpoints of the network, which this one joins. */
  constructor(wires: Wires, machine: Machine, events: PeerEvents, all: FakePeers[]) {
    this.#wires = wires;
    this.#machine = machine;
    this.#events = events;
    this.#all = all;
    all.push(this);
  }

  connect(seat: number): void {
    if (!this.isOpen(seat)) this.#tell(seat, 'offer');
  }

  signal(seat: number, json: string): void {
    const [kind, index] = JSON.parse(json) as [string, number];
    this.#bySeat.set(seat, this.#all[index] as FakePeers);
    if (kind === 'offer') this.#tell(seat, 'answer');
  }

  isOpen(seat: number): boolean {
    const other = this.#bySeat.get(seat);
    return other !== undefined && other.#seatOf(this) !== undefined;
  }

  send(seat: number, bytes: Uint8Array): void {
    const { clock, conditions, random } = this.#wires;
    const other = this.#bySeat.get(seat);
    if (!other || this.#machine.isCut || random() < conditions.loss) return;
    clock.after(conditions.delay + conditions.jitter * random(), () => {
      const from = other.#seatOf(this);
      if (from !== undefined && !other.#machine.isCut) other.#events.onDatagram(from, bytes);
    });
  }

  close(seat: number): void {
    this.#bySeat.delete(seat);
  }

  #tell(seat: number, kind: string): void {
    this.#events.onSignal(seat, JSON.stringify([kind, this.#all.indexOf(this)]));
  }

  #seatOf(other: FakePeers): number | undefined {
    for (const [seat, each] of this.#bySeat) if (each === other) return seat;
    return undefined;
  }
}
