import { encode } from '../../runtime/components/values.js';
import type { Runtime } from '../../runtime/runtime.js';
import { checkName } from '../../runtime/support/checks.js';

/** What a setting holds. The bindings of an action are a list. */
export type SettingValue = boolean | number | string | readonly string[];

/** One of a game's own settings. Its default decides its type. */
export interface SettingSpec {
  /** By default the first of `options`. */
  readonly default?: boolean | number | string;
  readonly min?: number;
  readonly max?: number;
  /** For its slider. */
  readonly step?: number;
  readonly options?: readonly string[];
  /** For its widget; by default its name. */
  readonly label?: string;
}

/** The player's choices, which last between visits and are no part of a save: see docs/settings.md. */
export class Settings {
  readonly #runtime: Runtime;

  /** @internal */
  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    Object.seal(this);
  }

  /** Adds settings of the game's own. A bare value is a default. */
  define(specs: Readonly<Record<string, SettingSpec | boolean | number | string>>): void {
    this.#open().writer.defineSettings(encode(this.#runtime, specs, 'the settings'));
  }

  /** What the player has chosen, or else the default. */
  get(name: string): SettingValue {
    return JSON.parse(this.#open().core.getSetting(checkName(name, "A setting's name"))) as SettingValue;
  }

  /** Changes it and stores it. Everything gets the message `settingChanged`. */
  set(name: string, value: SettingValue): void {
    const runtime = this.#open();
    runtime.writer.setSetting(
      checkName(name, "A setting's name"),
      encode(runtime, value, `settings.${name}`),
    );
    this.#keep();
  }

  /** Goes back to the game's defaults: for all settings, or for those whose names start with `prefix`. */
  reset(prefix?: string): void {
    this.#open().writer.resetSettings(prefix === undefined ? '' : checkName(prefix, "reset's prefix"));
    this.#keep();
  }

  /** In a tick, that happens once it has ended. */
  #keep(): void {
    if (!this.#runtime.journal.isInside) this.#runtime.ui?.passOn();
  }

  #open(): Runtime {
    this.#runtime.modules.require('ui', 'game.settings');
    return this.#runtime;
  }
}
