import type { MethodDescription } from '../../bridge/reflection.js';
import { sceneFormat } from '../../bridge/layout.js';
import type { ReflectedField } from './fields.js';

/** A component as the core describes it. */
export interface ReflectedType {
  readonly name: string;
  readonly doc: string;
  readonly index: number;
  readonly size: number;
  readonly builtIn: boolean;
  readonly internal: boolean;
  readonly needs: readonly string[];
  readonly fields: readonly ReflectedField[];
  /** Of a built-in. */
  readonly methods: readonly MethodDescription[];
}

export const { builtInPrefix } = sceneFormat;

/** A built-in is "orrery.Name", so that it stays itself when an update of the game shadows it. */
export const savedName = ({ name, builtIn }: ReflectedType): string =>
  builtIn ? builtInPrefix + name : name;
