import type { Runtime } from '../../runtime/runtime.js';
import {
  keysIn,
  partAt,
  readDefinitions,
  resolveDefinition,
  type Definitions,
  type Resolved,
} from './inheritance.js';
import { ValueValidator, type InvalidValue, type WrittenValue } from './invalid-values.js';
import {
  componentNamesIn,
  dataIn,
  filterComponents,
  filterKeys,
  isData,
  without,
  withValue,
  type Data,
} from './records.js';
import { reflect } from '../schema/reflection.js';
import type { Entry } from './entries.js';
import { builtInPrefix, type ReflectedType } from '../../runtime/components/reflected-type.js';

type Kind = Entry['kind'];

/** The built-ins whose fields are among a record's own keys. */
const settings = { scene: ['Scene'], layer: ['Layer'], camera: ['Transform', 'Camera'] };

const valuesIn = (holder: Data, keys: readonly string[], type: ReflectedType | undefined): WrittenValue[] =>
  Object.entries(holder).map(([name, value]) => ({ keys: [...keys, name], name, value, type }));

const asReference = (value: unknown): unknown =>
  typeof value === 'number' || (typeof value === 'string' && /^\d+$/.test(value))
    ? { $entity: Number(value) }
    : value;

/** The components and definitions that a game has now, and so what it can read of a node's record. */
export class Vocabulary {
  readonly components: ReadonlyMap<string, ReflectedType>;
  readonly definitions: Definitions;
  readonly #builtIns: ReadonlyMap<string, ReflectedType>;
  readonly #runtime: Runtime;
  readonly #resolved = new Map<string, Resolved | undefined>();
  readonly #validator: ValueValidator;
  readonly #invalidValues = new WeakMap<Data, readonly InvalidValue[]>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#validator = new ValueValidator(runtime);
    const { components, builtIns } = reflect(runtime);
    this.components = components;
    this.#builtIns = builtIns;
    this.definitions = readDefinitions(runtime);
  }

  typeOf(key: string): ReflectedType | undefined {
    return (
      this.components.get(key) ??
      (key.startsWith(builtInPrefix) ? this.components.get(key.slice(builtInPrefix.length)) : undefined)
    );
  }

  resolve(name: unknown): Resolved | undefined {
    if (typeof name !== 'string' || !this.definitions.has(name)) return undefined;
    if (!this.#resolved.has(name)) this.#resolved.set(name, resolveDefinition(this.#runtime, name));
    return this.#resolved.get(name);
  }

  /** The definition, or the part of one, that a record starts from. */
  baseOf({ definition, part }: Data): Resolved | undefined {
    return partAt(this.resolve(definition), typeof part === 'string' ? part : '');
  }

  /** Whether it is a part that its definition no longer has. The game leaves it out, with all below it. */
  isLostPart(record: Data | undefined): boolean {
    return record?.part !== undefined && !!this.resolve(record.definition) && !this.baseOf(record);
  }

  /** The module that the game would have to list to have this component, if that is why it is unknown. */
  missingModuleOf(key: string): string | undefined {
    return this.#runtime.modules.absentOwnerOf(key.replace(/^orrery\./, ''));
  }

  /** Without the definition, the components and the fields that the game no longer has, and the values that it refuses. */
  knownPart(record: Data, kind: Kind = 'entity'): Data {
    return this.invalidValuesIn(record, kind).reduce(
      (known, { keys }) => withValue(known, keys, undefined),
      this.#withKnownNames(record),
    );
  }

  unknownComponents(record: Data | undefined): string[] {
    return componentNamesIn(record).filter((name) => !this.typeOf(name));
  }

  /** The components, the definition and the fields that it holds and the game lacks. */
  unknownNamesIn(record: Data, kind: Kind): string[] {
    const { definition } = record;
    return [
      ...this.unknownComponents(record).map((name) => {
        const module = this.missingModuleOf(name);
        return module ? `${name} (add "${module}" to its "modules" option)` : name;
      }),
      ...(typeof definition === 'string' && !this.definitions.has(definition) ? [definition] : []),
      ...this.invalidValuesIn(record, kind).flatMap(({ keys, refusal }) =>
        refusal ? [] : keys.slice(1).join('.'),
      ),
    ];
  }

  /** The keys that lead to each accepted value that may hold a path. */
  pathsIn(record: Data): (readonly string[])[] {
    const values = this.#componentValues(dataIn(this.knownPart(record), 'components'));
    return values.flatMap(({ keys, name, type }) => {
      const field = type?.fields.find((each) => each.name === name);
      return (field?.of ?? field?.type) === 'asset' || (type?.builtIn && field?.type === 'json')
        ? [keys]
        : [];
    });
  }

  /** Whether the game takes all of it. */
  fits(record: Data, kind: Kind): boolean {
    return this.invalidValuesIn(record, kind).length + this.unknownNamesIn(record, kind).length === 0;
  }

  invalidValuesIn(record: Data | undefined, kind: Kind = 'entity'): readonly InvalidValue[] {
    if (!record) return [];
    const found =
      this.#invalidValues.get(record) ??
      (kind === 'entity' ? this.#invalidValuesOfEntity(record) : this.#invalidValuesOfSettings(record, kind));
    this.#invalidValues.set(record, found);
    return found;
  }

  /** Spares the check of an entity's record that differs from another only in what the game itself wrote. */
  noteSameFaults(record: Data, other: Data): void {
    this.#invalidValues.set(record, this.invalidValuesIn(other));
  }

  /** A field of the type `entity` may hold a bare id, which only the schema tells from a number. */
  spellOutReferences(record: Data): Data {
    if (record.target !== undefined) return { ...record, target: asReference(record.target) };
    if (!isData(record.components)) return record;
    const components = Object.entries(record.components).map(([key, values]) => {
      if (!isData(values)) return [key, values] as const;
      const spelled = { ...values };
      for (const { name, type, of } of this.typeOf(key)?.fields ?? []) {
        const value = values[name];
        if (type === 'entity' && value !== undefined) spelled[name] = asReference(value);
        if (of === 'entity' && Array.isArray(value)) spelled[name] = value.map(asReference);
      }
      return [key, spelled] as const;
    });
    return { ...record, components: Object.fromEntries(components) };
  }

  #withKnownNames(record: Data): Data {
    let known = record;
    const { definition, part } = record;
    const name = typeof part === 'string' ? keysIn(part).at(-1) : definition;
    if (typeof definition === 'string' && definition !== '' && !this.definitions.has(definition))
      known = { name, ...without(record, 'definition', 'part', 'removedChildren', 'keepsOrder') };
    return filterComponents(known, (name) => !!this.typeOf(name));
  }

  #componentValues(components: Data): WrittenValue[] {
    return Object.keys(components).flatMap((key) =>
      valuesIn(dataIn(components, key), ['components', key], this.typeOf(key)),
    );
  }

  #invalidValuesOfEntity(record: Data): InvalidValue[] {
    const known = this.#withKnownNames(record);
    const components = dataIn(known, 'components');
    const blank = {
      // Its name would be in each refusal, which entities with the same fault could then not share.
      name: '',
      definition: known.definition,
      part: known.part,
      removed: known.removed,
      components: Object.fromEntries(Object.keys(components).map((key) => [key, {}])),
    };
    return this.#validator.find('entity', blank, [
      ...this.#componentValues(components),
      ...valuesIn(dataIn(known, 'properties'), ['properties'], undefined),
    ]);
  }

  #invalidValuesOfSettings(record: Data, kind: keyof typeof settings): InvalidValue[] {
    const values = settings[kind].flatMap((name) => {
      const type = this.#builtIns.get(name);
      const isField = (key: string): boolean => type?.fields.some((field) => field.name === key) ?? false;
      return valuesIn(filterKeys(record, isField), [], type);
    });
    return this.#validator.find(kind, {}, values);
  }
}
