/** A pad's controls in the standard layout. */
export interface PadReading {
  readonly buttons: readonly Pick<GamepadButton, 'value' | 'pressed'>[];
  readonly axes: readonly number[];
}

/** L2, R2, L1 and R1. */
const triggerPlaces = [6, 7, 4, 5];
const [up, down, left, right] = [12, 13, 14, 15];

/**
 * For a pad whose layout the browser does not know. Its first two axes are the left stick, and the others are told
 * apart by where they rest in `first`: a trigger at one end, a hat beyond the end, and a stick in the middle.
 */
export function guessLayout(first: Gamepad): (pad: Gamepad) => PadReading {
  const rests = [...first.axes];
  const resting = (from: number, to: number): number[] =>
    rests.flatMap((rest, axis) => (axis >= 2 && Math.abs(rest) >= from && Math.abs(rest) < to ? [axis] : []));
  const [centred, triggers, hats] = [resting(0, 0.9), resting(0.9, 1.1), resting(1.1, Infinity)];

  return (pad) => {
    const read = (axis: number | undefined): number => (axis === undefined ? 0 : (pad.axes[axis] ?? 0));
    const buttons: PadReading['buttons'][number][] = [...pad.buttons];
    const press = (place: number, value: number): void => {
      // Some pads report a trigger both as an axis and as a button.
      if (value > Math.max(0.05, buttons[place]?.value ?? 0)) buttons[place] = { value, pressed: true };
    };
    const steer = (x: number, y: number): void => {
      if (Math.abs(x) > 0.5) press(x < 0 ? left : right, 1);
      if (Math.abs(y) > 0.5) press(y < 0 ? up : down, 1);
    };
    triggerPlaces.forEach((place, index) => {
      const axis = triggers[index];
      if (axis !== undefined) press(place, (1 - read(axis) / (rests[axis] ?? 1)) / 2);
    });
    steer(read(centred[2]), read(centred[3]));
    for (const hat of hats) {
      // Its eight directions go clockwise, from -1 for up to 1 for up and left.
      const angle = ((read(hat) + 1) * 7 * Math.PI) / 8;
      if (Math.abs(read(hat)) < 1.1) steer(Math.sin(angle), -Math.cos(angle));
    }
    return { buttons, axes: [0, 1, centred[0], centred[1]].map(read) };
  };
}
