import type { ReflectedField } from '../../runtime/components/fields.js';
import type { Runtime } from '../../runtime/runtime.js';
import { followLinks, propertyFor, resolveDefinition, type Resolved } from '../document/inheritance.js';
import { isSame } from '../document/records.js';
import { type LooseNode, type Origin, type Part, type Values } from './saved-nodes.js';
import { savedName, type ReflectedType } from '../../runtime/components/reflected-type.js';

/** A component in the form that a save has: an author's with every field, and a built-in without its defaults. */
function partFrom(type: ReflectedType, values: Values): Part {
  const entries = type.fields.flatMap(({ name, default: initial }) => {
    const value = Object.hasOwn(values, name) ? values[name] : initial;
    return type.builtIn && isSame(value, initial) ? [] : [[name, value] as const];
  });
  return { type: savedName(type), values: Object.fromEntries(entries), started: false };
}

function fits(value: unknown, field: ReflectedField, former: ReflectedField | undefined): boolean {
  const { type, of, options, min = -Infinity, max = Infinity } = field;
  const isNumeric = (each?: string): boolean =>
    ['number', 'integer', 'angle', 'duration'].includes(each ?? '');
  if (type === 'json') return true;
  if (of !== former?.of || !(type === former?.type || (isNumeric(type) && isNumeric(former?.type))))
    return false;
  return [value].flat(2).every((item) => {
    if (options) return options.includes(item as string);
    return (
      typeof item !== 'number' ||
      (item >= min && item <= max && (type !== 'integer' || Number.isInteger(item)))
    );
  });
}

/**
 * The values that a newly spawned entity gets from one version of the game's code and definitions. They stay
 * readable after a reload.
 */
export class Blueprints {
  readonly #types = new Map<string, ReflectedType>();
  readonly #definitions = new Map<string, Resolved | undefined>();
  readonly #typesByIndex: readonly ReflectedType[];

  /** Notes only the definitions that `nodes` are instances of. */
  constructor(runtime: Runtime, nodes: readonly LooseNode[]) {
    const count = runtime.core.componentTypeCount();
    const types = Array.from({ length: count }, (_, index) => runtime.types.at(index).reflected);
    for (const type of types) this.#types.set(savedName(type), type);
    this.#typesByIndex = types;
    for (const name of new Set(nodes.map(({ origin }) => origin?.definition ?? '')))
      this.#definitions.set(name, resolveDefinition(runtime, name));
  }

  /** Renames the component types to the names that they have in the next version. */
  rename(formerNames: ReadonlyMap<string, string>): void {
    const types = new Map(this.#types);
    for (const [name, former] of formerNames) {
      const type = types.get(former);
      if (type) this.#types.set(name, type);
    }
  }

  knows(type: string): boolean {
    return this.#types.has(type);
  }

  defaults(type: string): Part | undefined {
    const reflected = this.#types.get(type);
    return reflected && partFrom(reflected, {});
  }

  /** The definition that `node` came from, if that is defined. */
  definitionOf(node: LooseNode): Resolved | undefined {
    return this.#definitions.get(node.origin?.definition ?? '');
  }

  /** `node` as a definition, or a part of one, would make it anew. `step` leads from a part to the next by its key. */
  instanceLike(node: LooseNode, base: Resolved, step: Parameters<typeof followLinks>[2]): LooseNode {
    const linked = (values: Values | null): Values => followLinks(values ?? {}, node.id, step) as Values;
    const { ownProperties = null, part } = node.origin ?? {};
    const properties = { ...linked(base.properties), ...ownProperties };
    const origin = {
      definition: base.definition,
      properties: Object.keys(properties).length > 0 ? properties : null,
      ownProperties,
      part,
    };
    const components = base.components.flatMap(({ type, values, isDisabled }) => {
      const reflected = this.#typesByIndex[type];
      return reflected
        ? { ...partFrom(reflected, linked(values)), ...(isDisabled && { disabled: true }) }
        : [];
    });
    return { ...node, name: base.name, active: base.active ? undefined : false, origin, components };
  }

  /** The fields of a component that the properties of an instance set. */
  overriddenBy(origin: Origin | undefined, type: string): string[] {
    const reflected = this.#types.get(type);
    const own = origin?.ownProperties;
    if (!reflected || !own) return [];
    return reflected.fields.map(({ name }) => name).filter((name) => propertyFor(own, reflected, name));
  }

  /** The fields that can no longer hold the value that they had in the `former` version. */
  invalidValues({ type, values }: Part, former: Blueprints): string[] {
    const reflected = this.#types.get(type);
    if (!reflected || reflected.builtIn) return [];
    const formerFields = former.#types.get(type)?.fields ?? [];
    const isInvalid = (field: ReflectedField): boolean =>
      !fits(
        values[field.name],
        field,
        formerFields.find(({ name }) => name === field.name),
      );
    return reflected.fields
      .filter((field) => field.name in values && isInvalid(field))
      .map(({ name }) => name);
  }
}
