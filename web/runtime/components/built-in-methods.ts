import { animationMethods } from '../../modules/animation/animation.js';
import { tileMapMethods } from '../../modules/maps/tile-map.js';
import { emitterMethods } from '../../modules/particles/emitter.js';
import { bodyMethods } from '../../modules/physics/body-methods.js';
import type { Component } from './component.js';

export type Methods = Readonly<Record<string, (this: Component, ...values: never[]) => unknown>>;

/** Methods of components written in C++, by the component's name. `cellOf(this)` leads to the row and the runtime. */
export const builtInMethods = {
  Animation: animationMethods,
  Body: bodyMethods,
  Character: bodyMethods,
  Emitter: emitterMethods,
  TileMap: tileMapMethods,
} satisfies Record<string, Methods>;
