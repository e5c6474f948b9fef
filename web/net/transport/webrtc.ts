import type { PeerEvents, Peers } from './environment.js';

interface Signal {
  readonly description?: RTCSessionDescriptionInit;
  readonly candidate?: RTCIceCandidateInit;
}

interface Peer {
  readonly connection: RTCPeerConnection;
  readonly channel: RTCDataChannel;
}

/** A channel that has this much waiting is not getting through. */
const maxBuffered = 4096;
/** A browser allows a page only so many connections, so another player must not make it open them without end. */
const maxConnections = 200;

/** Data channels that neither order nor repeat. Any failure only closes the channel, and the relay carries on. */
export class WebRtcPeers implements Peers {
  readonly #events: PeerEvents;
  readonly #iceServers: readonly RTCIceServer[];
  readonly #peers = new Map<number, Peer>();
  #opened = 0;

  constructor(events: PeerEvents, iceServers: readonly RTCIceServer[]) {
    this.#events = events;
    this.#iceServers = iceServers;
  }

  connect(seat: number): void {
    if (!this.isOpen(seat)) this.#attempt(seat, () => this.#describe(seat, this.#open(seat)));
  }

  signal(seat: number, json: string): void {
    this.#attempt(seat, async () => {
      const { description, candidate } = JSON.parse(json) as Signal;
      const connection = description?.type === 'offer' ? this.#open(seat) : this.#peers.get(seat)?.connection;
      // A candidate may be for a connection that has been replaced.
      if (candidate) await connection?.addIceCandidate(candidate).catch(() => undefined);
      if (!description || !connection) return;
      await connection.setRemoteDescription(description);
      if (description.type === 'offer') await this.#describe(seat, connection);
    });
  }

  isOpen(seat: number): boolean {
    const peer = this.#peers.get(seat);
    return peer?.channel.readyState === 'open' && peer.connection.connectionState === 'connected';
  }

  send(seat: number, bytes: Uint8Array<ArrayBuffer>): void {
    const channel = this.#peers.get(seat)?.channel;
    if (channel?.readyState === 'open' && channel.bufferedAmount < maxBuffered) channel.send(bytes);
  }

  close(seat: number): void {
    this.#peers.get(seat)?.connection.close();
    this.#peers.delete(seat);
  }

  #attempt(seat: number, work: () => Promise<void>): void {
    const started = (async () => work())();
    const peer = this.#peers.get(seat);
    started.catch(() => {
      if (this.#peers.get(seat) === peer) this.close(seat);
    });
  }

  #open(seat: number): RTCPeerConnection {
    this.close(seat);
    if (++this.#opened > maxConnections) throw new Error('Too many connections have been opened.');
    const connection = new RTCPeerConnection({ iceServers: [...this.#iceServers] });
    const channel = connection.createDataChannel('input', {
      negotiated: true,
      id: 0,
      ordered: false,
      maxRetransmits: 0,
    });
    channel.binaryType = 'arraybuffer';
    channel.onmessage = ({ data }: MessageEvent<unknown>) =>
      this.#events.onDatagram(seat, data instanceof ArrayBuffer ? new Uint8Array(data) : new Uint8Array());
    connection.onicecandidate = ({ candidate }) => {
      if (candidate) this.#tell(seat, { candidate: candidate.toJSON() });
    };
    this.#peers.set(seat, { connection, channel });
    return connection;
  }

  async #describe(seat: number, connection: RTCPeerConnection): Promise<void> {
    await connection.setLocalDescription();
    if (connection.localDescription) this.#tell(seat, { description: connection.localDescription });
  }

  #tell(seat: number, signal: Signal): void {
    this.#events.onSignal(seat, JSON.stringify(signal));
  }
}
