import type { Timers } from '../../protocol/timers.js';

export interface SocketEvents {
  onOpen(): void;
  onMessage(data: string | Uint8Array): void;
  /** Also if it never opened. Nothing comes after this, or after `close`. */
  onClose(): void;
}

export interface Socket {
  send(data: string | Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface PeerEvents {
  /** To be given to that player's `signal`, through the relay. */
  onSignal(seat: number, json: string): void;
  onDatagram(seat: number, bytes: Uint8Array): void;
}

/** Unreliable connections straight to other players. */
export interface Peers {
  /** Only one of the two calls it. Does nothing if they are connected. */
  connect(seat: number): void;
  signal(seat: number, json: string): void;
  isOpen(seat: number): boolean;
  send(seat: number, bytes: Uint8Array<ArrayBuffer>): void;
  close(seat: number): void;
}

/** The network and the clock: the real ones, or a test's. */
export interface Environment {
  readonly timers: Timers;
  openSocket(url: string, events: SocketEvents): Socket;
  /** Nothing where there is no WebRTC. */
  openPeers(events: PeerEvents, iceServers: readonly RTCIceServer[]): Peers | undefined;
}
