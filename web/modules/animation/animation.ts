import { componentHandleOf, type Component } from '../../runtime/components/component.js';
import { encode } from '../../runtime/components/values.js';
import { checkBoolean, checkName } from '../../runtime/support/checks.js';

/** The order in which a clip's frames play. */
export type Direction = 'forward' | 'reverse' | 'pingpong' | 'pingpongReverse';

/** They last until the next clip is started. */
export interface PlayOptions {
  /** Starts from the beginning even if that clip is playing. */
  readonly restart?: boolean;
  /** Whether it goes on for ever, whatever the component's `loop` and the clip's repeat count say. */
  readonly loop?: boolean;
  /** Passes to play. There and back are two. */
  readonly repeat?: number;
  readonly direction?: Direction;
}

/** What `entity.get('Animation')` has besides its fields. */
export interface AnimationMethods {
  /** Starts a clip, or only unpauses it if it is playing already. With no name, it is the current one. */
  play(clip?: string, options?: PlayOptions): void;
  pause(): void;
  /** The names that `play` takes. Those of an atlas are known once it has loaded. */
  names(): string[];
}

export const animationMethods = {
  play(this: Component, clip?: string, options?: PlayOptions): void {
    const handle = componentHandleOf(this);
    const { runtime } = handle.owner;
    handle.readable();
    const name = clip === undefined ? (this['clip'] as string) : checkName(clip, 'The name of an animation');
    if (options !== undefined) {
      runtime.checkOptions(options, ['restart', 'loop', 'repeat', 'direction'], "play's options");
      checkBoolean(options.restart ?? false, 'restart');
    }
    runtime.writer.playAnimation(handle.row, name, encode(runtime, options, "play's options"));
  },

  pause(this: Component): void {
    this['paused'] = true;
  },

  names(this: Component): string[] {
    const handle = componentHandleOf(this);
    handle.readable();
    return JSON.parse(handle.owner.runtime.core.animationClips(handle.row)) as string[];
  },
};
