// The short form of a tree of boxes. Nothing here exists at run time.

import type { BuiltInValues } from '../../runtime/built-in-types.js';
import type { ComponentList, SpawnOptions } from '../../runtime/objects/spawner.js';

type FieldsOf<Name> = Name extends keyof BuiltInValues
  ? Partial<BuiltInValues[Name]>
  : Readonly<Record<string, unknown>>;

/** What every kind takes. */
interface Common extends Pick<
  SpawnOptions,
  'name' | 'position' | 'rotation' | 'scale' | 'z' | 'active' | 'properties'
> {
  readonly children?: BoxChildren;
  /** More components, such as one of your own that hears its clicks. */
  readonly components?: ComponentList;
  readonly definition?: string;
  /** A picture, beside its text if it has any. */
  readonly image?: string | URL;
  readonly frame?: number;
  readonly columns?: number;
  readonly rows?: number;
  /** One of the player's settings, which it then shows and changes. */
  readonly setting?: string;
  /** Whether it takes the focus when it appears. */
  readonly autoFocus?: boolean;
}

/** Its own key, and the fields of its components. */
type Kind<Own, First, Second = 'Box'> = Own & Common & FieldsOf<First> & FieldsOf<Second> & FieldsOf<'Box'>;

/** Boxes in a box. False and null stand for none, so that a list can hold `isOver && { … }`. */
export type BoxChildren =
  BoxSpec | false | null | undefined | readonly (BoxSpec | false | null | undefined)[];

/** The short form of a box and of those in it: see docs/interface.md. Text alone is a label. */
export type BoxSpec =
  | string
  | Kind<{ readonly button: string }, 'Button', 'Label'>
  | Kind<{ readonly toggle: string }, 'Toggle', 'Label'>
  | Kind<{ readonly slider: string }, 'Slider', 'Label'>
  | Kind<{ readonly choice: string }, 'Choice', 'Label'>
  | Kind<{ readonly field: string }, 'TextField', 'Label'>
  | Kind<{ readonly progress: number }, 'ProgressBar', 'Label'>
  | Kind<{ readonly rebind: string }, 'KeyBinding', 'Label'>
  | Kind<{ readonly item: string }, 'Label'>
  | Kind<{ readonly slot: BoxChildren }, 'Slot', 'Label'>
  | Kind<{ readonly heading: string } | { readonly text: string } | { readonly markup: string }, 'Label'>
  | Kind<{ readonly dialog: BoxChildren }, 'Modal'>
  | Kind<{ readonly tabs: BoxChildren }, 'Tabs'>
  | Kind<{ readonly image: string | URL }, 'Sprite'>
  | Kind<
      | { readonly column?: BoxChildren }
      | { readonly row: BoxChildren }
      | { readonly grid: BoxChildren }
      | { readonly panel: BoxChildren }
      | { readonly menu: BoxChildren }
      | { readonly scroll: BoxChildren },
      'Box'
    >;
