/** What a file may write after a number, in radians and seconds. The core does not tell, so a test compares the two. */
export const units = {
  angle: { deg: Math.PI / 180, rad: 1 },
  duration: { ms: 0.001, s: 1, sec: 1, min: 60 },
} as const;
