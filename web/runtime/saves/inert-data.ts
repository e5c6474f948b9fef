// What a save holds and this game has no code for is kept aside, and written into the next save. So a later release
// that has the code again finds the data too.

import { EngineError } from '../../bridge/errors.js';
import type { ComponentType } from '../components/component-types.js';
import type { Runtime } from '../runtime.js';
import {
  componentOf,
  rootName,
  withoutLists,
  type Save,
  type SavedComponent,
  type SavedNode,
} from './save-format.js';

const outcome = 'Its data is kept in later saves, but does nothing.';

export class InertData {
  readonly #runtime: Runtime;
  readonly #systems: SavedNode[] = [];
  /** By their node's id. */
  readonly #components = new Map<number, SavedComponent[]>();
  /** The codes of errors, by their messages, so that each is reported once. */
  readonly #reports = new Map<string, string>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  nodes(): SavedNode[] {
    return [...this.#systems, ...Array.from(this.#components, ([id, components]) => ({ id, components }))];
  }

  reports(): EngineError[] {
    return Array.from(this.#reports, ([message, code]) => new EngineError(code, `${message} ${outcome}`));
  }

  /** The caller takes it off its node. */
  addComponent(owner: SavedNode, component: SavedComponent, report?: string): void {
    const components = this.#components.get(owner.id) ?? [];
    this.#components.set(owner.id, [...components, component]);
    if (report) this.#reports.set(report, 'UNKNOWN_COMPONENT');
  }

  /** Takes it out of the save, if it is there. */
  takeSystem(save: Save, system: SavedNode, reason: string): void {
    save.nodes = save.nodes.filter((node) => node !== system);
    for (const { system: other } of save.nodes)
      if (other) other.parts = other.parts?.filter((part) => part?.$entity !== system.id);
    this.#systems.push(system);
    this.#reports.set(`The save has the system "${system.name ?? ''}", ${reason}.`, 'UNKNOWN_NAME');
  }

  /** Takes the components, fields and queries that this game does not define out of the save. */
  takeUnknown(save: Save): void {
    const types = new Map<string, ComponentType | undefined>();
    const typeOf = (name: string): ComponentType | undefined =>
      types.has(name) ? types.get(name) : types.set(name, this.#runtime.types.bySavedName(name)).get(name);
    for (const node of save.nodes) {
      const lacked = node.system?.query?.find((name) => !typeOf(name));
      if (lacked !== undefined) {
        this.takeSystem(
          save,
          node,
          `whose query has the component "${lacked}", which this game does not define`,
        );
        continue;
      }
      node.components = node.components.filter((component) => {
        const type = typeOf(component.type);
        const report = type
          ? ''
          : `The save has the component "${component.type}", which this game does not define.`;
        if (!type) this.addComponent(node, component, report);
        else if (!type.reflected.builtIn) this.#takeDroppedFields(node, component, type);
        return type;
      });
    }
  }

  #takeDroppedFields(node: SavedNode, component: SavedComponent, { fields }: ComponentType): void {
    const dropped = Object.entries(component.values).filter(
      ([key]) => !fields.some(({ name }) => name === key),
    );
    const { type, version } = component;
    if (dropped.length > 0)
      this.addComponent(node, { type, version, values: Object.fromEntries(dropped), isPartial: true });
  }
}

/** Puts what an earlier restore kept aside back in its place, to be judged again by this game's code. */
export function reviveInert(save: Save, inert: InertData): void {
  const kept = save.inert ?? [];
  const nodes = new Map(kept.length > 0 ? save.nodes.map((node) => [node.id, node]) : []);
  const roots = new Set([...nodes.values()].filter(({ parent }) => !parent).map(rootName));
  for (const node of kept) {
    const owner = nodes.get(node.id);
    if (node.kind === 'system' && roots.has(rootName(node))) {
      inert.takeSystem(save, node, 'and a later one of that name');
    } else if (node.kind === 'system') {
      save.nodes.push({ ...node, system: withoutLists(node.system, nodes) });
    }
    for (const component of owner ? node.components : []) {
      const live = component.traits ? undefined : componentOf(owner, component.type);
      if (!live && !component.isPartial) owner?.components.push(component);
      else if (live && component.isPartial && (live.version ?? 1) === (component.version ?? 1))
        live.values = { ...component.values, ...live.values };
    }
  }
}
