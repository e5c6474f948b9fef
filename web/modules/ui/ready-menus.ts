// The pause and options menus. They are ordinary states, made of the public API.

import type { Runtime } from '../../runtime/runtime.js';
import { checkList, checkName } from '../../runtime/support/checks.js';
import type { StateSpec } from '../flow/states.js';
import type { Settings } from './settings.js';
import type { BoxSpec } from './short-form.js';

/** For `ui.defineMenus`. */
export interface MenuOptions {
  /** The action that closes the pause menu; by default "pause", if that is bound. */
  readonly action?: string;
  /** More for the pause menu, under Resume and Options. */
  readonly pause?: readonly BoxSpec[];
  /** More for the first page of the options. */
  readonly options?: readonly BoxSpec[];
  /** The actions that the player may rebind, as a list or with a label for each; by default all. */
  readonly controls?: readonly string[] | Readonly<Record<string, string>>;
  /** Hears what is sent to everything while either menu is on top, such as the `send` of a button of yours. */
  readonly onMessage?: StateSpec['onMessage'];
}

interface MenuGame {
  readonly states: { define(name: string, spec: StateSpec): void; pop(): void };
  readonly input: { bindings(): Record<string, string[]>; pressed(action: string): boolean };
  readonly settings: Settings;
}

const sound: readonly BoxSpec[] = [
  { slider: 'Volume', setting: 'volume' },
  { slider: 'Music', setting: 'volume.music' },
  { slider: 'Effects', setting: 'volume.effects' },
];

function optionsMenu(runtime: Runtime, game: MenuGame, { options = [], controls }: MenuOptions): BoxSpec {
  const { core } = runtime;
  const bindings = game.input.bindings();
  const given = controls ?? Object.keys(bindings);
  const labels = Array.isArray(given)
    ? given.map((action: string) => [action, action] as const)
    : Object.entries(given as Record<string, string>);
  for (const [action] of labels) core.getSetting(`bindings.${checkName(action, 'Each of controls')}`);
  const page = (label: string, rows: readonly (BoxSpec | false)[]): BoxSpec => ({
    label,
    scroll: rows,
    grow: 1,
  });
  const controlsOn = (label: string, device: 'keyboard' | 'pad'): BoxSpec | false =>
    labels.some(
      ([action]) => device === 'keyboard' || bindings[action]?.some((code) => code.startsWith('Pad')),
    ) &&
    page(label, [
      ...labels.map(([rebind, text]) => ({ rebind, text, device })),
      { button: 'Reset controls', send: 'resetControls' },
    ]);
  const own = (JSON.parse(core.ownSettings()) as string[]).map((setting) => ({ setting }));
  const hasLanguages = (JSON.parse(core.listLanguages(false)) as unknown[]).length > 1;
  // It has the same size on every tab, which suits the built-in themes' font at the game's size.
  const scale = core.themeScale();
  return {
    name: 'options',
    label: 'Options',
    width: 520 * scale,
    height: 440 * scale,
    dialog: [
      {
        grow: 1,
        tabs: [
          page('General', [
            ...sound,
            hasLanguages && { choice: 'Language', setting: 'language' },
            { toggle: 'Fullscreen', setting: 'fullscreen' },
            ...own,
            ...checkList(options, "The menus' options"),
          ]),
          controlsOn('Keyboard', 'keyboard'),
          controlsOn('Gamepad', 'pad'),
        ],
      },
      { button: 'Back', closes: true },
    ],
  };
}

export function defineMenus(runtime: Runtime, game: MenuGame, options: MenuOptions): void {
  runtime.checkOptions(
    options,
    ['action', 'pause', 'options', 'controls', 'onMessage'],
    "defineMenus' options",
  );
  const { action = 'pause' in game.input.bindings() ? 'pause' : undefined, pause = [] } = options;
  const hear = options.onMessage as ((...heard: unknown[]) => void) | undefined;
  if (action !== undefined) runtime.core.inputSignal(checkName(action, "The menus' action"), 0);
  const optionsBoxes = optionsMenu(runtime, game, options);
  game.states.define('pause', {
    ui: {
      name: 'pause',
      passes: action === undefined ? [] : [action],
      dialog: [
        { heading: 'Paused' },
        { button: 'Resume', closes: true },
        { button: 'Options', push: 'options' },
        ...checkList(pause, "The menus' pause"),
      ],
    },
    update() {
      // The dialog may have been closed in this very tick.
      if (action !== undefined && game.input.pressed(action) && !runtime.core.isStateChanging())
        game.states.pop();
    },
    onMessage: options.onMessage,
  });
  game.states.define('options', {
    ui: optionsBoxes,
    onMessage(state, message, data) {
      if (message === 'resetControls') game.settings.reset('bindings.');
      else hear?.(state, message, data);
    },
  });
}
