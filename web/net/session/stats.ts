import type { Match } from '../match/match.js';
import type { RelayLink } from '../transport/relay-link.js';

/** How a session is doing. Counts are since it began. */
export interface Stats {
  /** The round trip to the player who is furthest away, in milliseconds. */
  readonly ping: number;
  /** In ticks. */
  readonly inputDelay: number;
  /** How many ticks the game is past the confirmed one. */
  readonly predictedTicks: number;
  readonly rollbacks: number;
  /** The ticks that they ran again. */
  readonly rolledBackTicks: number;
  /** The frames that had to wait for a player's input. */
  readonly stalledFrames: number;
  /** How often players have been found to differ. */
  readonly desyncs: number;
  /** Payload, to the relay and to players. */
  readonly bytesSent: number;
  /** From the relay. */
  readonly bytesReceived: number;
  /** The players whose input comes by WebRTC. */
  readonly direct: readonly number[];
  /** The players whom the game is going on without, until they are back. */
  readonly away: readonly number[];
}

export function statsOf({ mending, outbox, pacer, parts }: Match, link: RelayLink): Stats {
  const { engine, inputs, simulation } = parts;
  return {
    ping: Math.round((2000 * pacer.sync.oneWay) / engine.runtime.tickRate),
    inputDelay: pacer.inputDelay,
    predictedTicks: simulation.tick - simulation.confirmedTick,
    ...simulation.stats,
    stalledFrames: pacer.stalledFrames,
    desyncs: mending.desyncs,
    bytesSent: link.bytesSent + (outbox?.directBytes ?? 0),
    bytesReceived: link.bytesReceived,
    direct: outbox?.directSeats.sort() ?? [],
    away: inputs.room.data.seats.flatMap(({ status }, index) => (status === 'away' ? [index + 1] : [])),
  };
}

/** Gives what makes the overlay's lines, with rates since it was last called. */
export function overlayLines(stats: () => Stats, now: () => number): () => string[] {
  let last: { readonly stats: Stats; readonly at: number } | undefined;
  return () => {
    const current = { stats: stats(), at: now() };
    const { ping, inputDelay, predictedTicks, direct, away } = current.stats;
    const rate = (key: 'rollbacks' | 'bytesSent'): number =>
      last && current.at > last.at
        ? ((current.stats[key] - last.stats[key]) * 1000) / (current.at - last.at)
        : 0;
    const lines = [
      `ping ${String(ping)} ms  delay ${String(inputDelay)}  ${direct.length > 0 ? 'direct' : 'relay'}`,
      `rollbacks ${rate('rollbacks').toFixed(0)}/s  ahead ${String(predictedTicks)}`,
      `sent ${(rate('bytesSent') / 1000).toFixed(1)} kB/s${away.length > 0 ? `  away ${away.join(' ')}` : ''}`,
    ];
    last = current;
    return lines;
  };
}
