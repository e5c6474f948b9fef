// How to find the channels and codes that src/core/input/channels.h and codes.h lay out.

import { Channel, Code, padButtonCount, PadChannel } from '../../bridge/layout.js';

/** A touch's position is the channel after this. */
export const contactChannel = (touch: number): number => Channel.firstTouch + 2 * touch;
/** Pads count from 1. */
export const padChannel = (pad: number, place: number): number =>
  Channel.firstPad + (pad - 1) * Channel.perPad + place;

export const isPosition = (channel: number): boolean =>
  channel === Channel.mouse ||
  (channel >= Channel.firstTouch && channel < Channel.firstPad && channel % 2 === 1);

/** A key, a button, a finger or a stick, as against a position or whether something is there. */
export const isPressable = (channel: number): boolean =>
  channel >= Channel.firstPad
    ? (channel - Channel.firstPad) % Channel.perPad !== PadChannel.connection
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
  const number = Math.floor((code - Code.firstPad) / Code.perPad) || pad;
  const place = (code - Code.firstPad) % Code.perPad;
  if (place < padButtonCount) return button(padChannel(number, place), number);
  const way = place - padButtonCount;
  return direction(padChannel(number, PadChannel.stick + (way >> 2)), way % 4, number);
}
