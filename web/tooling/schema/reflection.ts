import type { Runtime } from '../../runtime/runtime.js';
import { builtInPrefix, type ReflectedType } from '../../runtime/components/reflected-type.js';

export interface Reflection {
  /** The components that an entity can have, by their keys in a scene file. */
  readonly components: ReadonlyMap<string, ReflectedType>;
  /** All built-ins, including the settings of scenes, layers and cameras, and any that a game's component shadows. */
  readonly builtIns: ReadonlyMap<string, ReflectedType>;
}

/** Describes the components that a game has now. A system's inline ones have no name to be found by. */
export function reflect({ core, types }: Runtime): Reflection {
  const components = new Map<string, ReflectedType>();
  const builtIns = new Map<string, ReflectedType>();
  for (let index = 0; index < core.componentTypeCount(); index++) {
    const { reflected } = types.at(index);
    const { name, builtIn, internal } = reflected;
    if (builtIn) builtIns.set(name, reflected);
    if (internal) continue;
    const named = builtIn || types.isNamed(index);
    if (named)
      components.set(builtIn && types.named(name).index !== index ? builtInPrefix + name : name, reflected);
  }
  return { components, builtIns };
}
