// A model of a bad connection, for the fake network and for the development server.

/** How bad a fake network is. */
export interface Conditions {
  /** From one player to another, in milliseconds. Each is half of that from the relay. */
  delay: number;
  /** Up to this many milliseconds more, at random. Direct packets overtake each other by it. */
  jitter: number;
  /** The share of packets that is lost, from 0 to 0.9. On the way to the relay they are sent again, and hold up the rest. */
  loss: number;
}

/** In milliseconds, besides a round trip: until TCP notices a loss. */
const lossDetection = 30;

/**
 * One way between a player and the relay. Gives the function that says when a message that is sent `now` arrives. As
 * with TCP, nothing is lost or reordered, so a packet that is sent again delays all after it.
 */
export function arrivalTimes(
  conditions: Readonly<Conditions>,
  random: () => number,
): (now: number) => number {
  let last = 0;
  return (now) => {
    let at = now + (conditions.delay + conditions.jitter * random()) / 2;
    while (random() < conditions.loss) at += conditions.delay + lossDetection;
    return (last = Math.max(last, at));
  };
}
