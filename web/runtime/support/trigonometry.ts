// Math.sin and its kin differ between JavaScript engines, and a vector has no game whose `math` it could use. These
// sum the series with the four basic operations, which every engine rounds alike. They err by a last bit or two.

/** π/2 in three parts, so short that their products with a count of quarter turns are exact. */
const quarterTurn = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21] as const;
const largestReduced = 1e6;

/** 1 − x²/(n(n+1)) + …, which is cos x for n = 1 and sin x / x for n = 2, less its leading 1. For |x| ≤ π/4. */
function seriesTail(square: number, first: number): number {
  let tail = 0;
  for (let n = first + 16; n >= first; n -= 2) tail = (-square * (1 + tail)) / (n * (n + 1));
  return tail;
}

/** The sine of an angle that is first turned by some quarter turns. One of them gives the cosine. */
export function sine(angle: number, quarters = 0): number {
  const near = Math.abs(angle) > largestReduced ? angle % (2 * Math.PI) : angle;
  const turns = Math.round(near / (Math.PI / 2));
  const rest = near - turns * quarterTurn[0] - turns * quarterTurn[1] - turns * quarterTurn[2];
  const quadrant = (turns + quarters) & 3;
  const value = quadrant & 1 ? 1 + seriesTail(rest * rest, 1) : rest + rest * seriesTail(rest * rest, 2);
  return quadrant & 2 ? -value : value;
}

/** For a slope from 0 to 1. */
function arctangent(slope: number): number {
  const isSteep = slope > 0.5;
  const x = isSteep ? (slope - 1) / (slope + 1) : slope;
  let tail = 0;
  for (let n = 55; n >= 3; n -= 2) tail = -x * x * (1 / n + tail);
  return (isSteep ? Math.PI / 4 : 0) + (x + x * tail);
}

/** As `Math.atan2(y, x)`, but 0 for the zero vector and never −π. */
export function angleOf(x: number, y: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (across === 0 && down === 0) return 0;
  const acute = down > across ? Math.PI / 2 - arctangent(across / down) : arctangent(down / across);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}
