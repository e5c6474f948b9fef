import { invalid } from '../../bridge/errors.js';
import { Channel, PadChannel } from '../../bridge/layout.js';
import type { Point } from '../../runtime/components/vector.js';
import { controlOf, padChannel, type Control } from '../../runtime/input/channels.js';
import type { Game } from '../../runtime/objects/game.js';
import type { Runtime } from '../../runtime/runtime.js';
import { checkBoolean, checkFunction, checkList, checkName } from '../../runtime/support/checks.js';

/** A stick at the bottom left of the canvas and buttons at the bottom right, which work codes. */
export interface TouchControlOptions {
  /** By default it is the first pad's left stick. Four codes, for left, right, up and down, make it work those. */
  readonly stick?: boolean | readonly [string, string, string, string];
  /** From the corner, in rows of two; by default PadA and PadB. */
  readonly buttons?: readonly (string | { readonly code: string; readonly label?: string })[];
  /** Asked each frame. While it gives false they are hidden, and fingers go to the game. */
  readonly when?: (game: Game) => boolean;
}

export interface TouchLayout {
  /** The channel of an analog stick, or a button for each direction. */
  readonly stick: number | readonly Control[] | undefined;
  readonly buttons: readonly (Control & { readonly label: string })[];
  readonly when: TouchControlOptions['when'];
}

export interface Disc extends Point {
  readonly radius: number;
}

/** Checks the option, also where there is nothing to touch, so that a headless test finds a slip. */
export function readTouchLayout(
  runtime: Runtime,
  given: boolean | TouchControlOptions = false,
): TouchLayout | undefined {
  if (given === false) return undefined;
  const options = given === true ? {} : given;
  runtime.checkOptions(options, ['stick', 'buttons', 'when'], 'touchControls');
  const { stick = true, buttons = ['PadA', 'PadB'], when } = options;
  const buttonFor = (code: string): Control => {
    const control = controlOf(runtime.core.inputCode(checkName(code, "A touch control's code")));
    const isStick = control.pad !== 0 && control.channel >= padChannel(control.pad, PadChannel.stick);
    if (isStick || control.channel === Channel.wheel)
      throw invalid("A touch control's code", 'a key or button', code);
    return control;
  };
  const readStick = (): TouchLayout['stick'] => {
    const subject = 'touchControls.stick';
    if (typeof stick !== 'object')
      return checkBoolean(stick, subject) ? padChannel(1, PadChannel.stick) : undefined;
    if (checkList(stick, subject).length !== 4)
      throw invalid(subject, 'four codes: left, right, up and down', stick);
    return stick.map(buttonFor);
  };
  return {
    stick: readStick(),
    buttons: checkList(buttons, 'touchControls.buttons').map((item) => {
      const button = typeof item === 'string' ? { code: item } : item;
      runtime.checkOptions(button, ['code', 'label'], 'A touch button');
      const control = buttonFor(button.code);
      return {
        ...control,
        label: checkName(button.label ?? button.code.replace(/^(Pad|Key|Digit|Arrow)/, ''), 'A label'),
      };
    }),
    when: checkFunction(when, 'touchControls.when'),
  };
}

/** In the device's pixels. Controls suit a thumb whatever the game's size, unless the canvas is small. */
export function placeControls(
  width: number,
  height: number,
  buttonCount: number,
): { stick: Disc; buttons: Disc[] } {
  const unit = Math.min(32 * devicePixelRatio, height / 8, width / 12);
  const buttons = Array.from({ length: buttonCount }, (_, index) => ({
    x: width - unit * (1.7 + 2.4 * (index % 2)),
    y: height - unit * (1.7 + 2.4 * Math.floor(index / 2)),
    radius: unit,
  }));
  return { stick: { x: unit * 2.4, y: height - unit * 2.2, radius: unit * 1.6 }, buttons };
}
