import type { Timers } from '../../protocol/timers.js';
import type { Engine } from '../engine.js';
import type { InputCodec } from '../rollback/input-codec.js';
import type { Simulation } from '../rollback/simulation.js';
import type { Inputs } from '../room/inputs.js';
import type { RelayLink } from '../transport/relay-link.js';
import type { Uploads } from '../transport/transfers.js';

/** What the pieces of a match share. */
export interface MatchParts {
  readonly engine: Engine;
  readonly timers: Timers;
  readonly link: Pick<RelayLink, 'isUp' | 'post' | 'request'>;
  readonly uploads: Uploads;
  /** This machine's. */
  readonly seat: number;
  readonly inputs: Inputs;
  readonly codec: InputCodec;
  readonly simulation: Simulation;
}

/** In seconds. */
export const timing = {
  /** The furthest that the game runs past a player's known input, and past the final tick. */
  longestPrediction: 0.5,
  longestUnconfirmed: 2,
  /** How far behind a player must be before the others may go on without them. */
  lateness: 0.25,
  /** One-way delay beyond this is hidden by input delay, up to the longest. */
  predictedDelay: 0.05,
  longestInputDelay: 0.1,
} as const;
