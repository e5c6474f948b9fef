// The numbers of src/core/input/channels.h and codes.h.

export const Channel = {
  mouse: 256,
  wheel: 257,
  hover: 258,
  firstTouch: 272,
  firstPad: 320,
  count: 448,
} as const;
/** Within a pad's run. */
export const PadChannel = { stick: 24, connection: 31 } as const;
export const Code = {
  firstModifierKey: 15,
  firstModifier: 256,
  firstWheel: 260,
  firstPad: 264,
  firstTouch: 389,
  firstConnection: 399,
} as const;
/** The bits of a signal's state. */
export const Bit = { down: 1, pressed: 2, released: 4 } as const;

export const touchCount = 10;
export const padCount = 4;
export const padButtonCount = 17;
const codesPerPad = padButtonCount + 8;

/** A touch's position is the channel after this. */
export const contactChannel = (touch: number): number => Channel.firstTouch + 2 * touch;
/** Pads count from 1. */
export const padChannel = (pad: number, place: number): number => Channel.firstPad + (pad - 1) * 32 + place;

export const isPosition = (channel: number): boolean =>
  channel === Channel.mouse ||
  (channel >= Channel.firstTouch && channel < Channel.firstPad && channel % 2 === 1);

/** A key, a button, a finger or a stick, as against a position or whether something is there. */
export const isPressable = (channel: number): boolean =>
  channel >= Channel.firstPad
    ? (channel - Channel.firstPad) % 32 !== PadChannel.connection
    : channel !== Channel.hover && !isPosition(channel);

/** What works a code: one axis of a channel, in one direction. */
export interface Control {
  readonly channel: number;
  readonly axis: number;
  readonly sign: number;
  /** 0 if it is not on a pad. */
  readonly pad: number;
}

/** A code that names no side or pad gets the left one, or `pad`. */
export function controlOf(code: number, pad = 1): Control {
  const button = (channel: number, pad = 0): Control => ({ channel, axis: 0, sign: 1, pad });
  const direction = (channel: number, way: number, pad = 0): Control => ({
    channel,
    axis: way >> 1,
    sign: way % 2 ? 1 : -1,
    pad,
  });
  if (code < Code.firstModifier) return button(code);
  if (code < Code.firstWheel) return button(Code.firstModifierKey + 2 * (code - Code.firstModifier));
  if (code < Code.firstPad) return direction(Channel.wheel, code - Code.firstWheel);
  const number = Math.floor((code - Code.firstPad) / codesPerPad) || pad;
  const place = (code - Code.firstPad) % codesPerPad;
  if (place < padButtonCount) return button(padChannel(number, place), number);
  const way = place - padButtonCount;
  return direction(padChannel(number, PadChannel.stick + (way >> 2)), way % 4, number);
}
