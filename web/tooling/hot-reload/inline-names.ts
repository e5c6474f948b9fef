import type { Runtime } from '../../runtime/runtime.js';
import type { Save, SavedNode } from '../../runtime/saves/save-format.js';
import { inlineNames, noteCodeOnComponents, renameInline } from '../../runtime/saves/system-updates.js';
import type { TreeSnapshot } from './saved-nodes.js';

/**
 * Gives the inline components of the running game, and of a copy of what its set-up made, the names that they have in
 * the new code. Also gives their former names by those.
 */
export function followInline(
  runtime: Runtime,
  save: Save,
  made: TreeSnapshot,
): [TreeSnapshot, Map<string, string>] {
  const nodes = made.nodes.map((node) => (node.kind === 'system' ? structuredClone(node) : node));
  const systems = [...save.nodes, ...(nodes as SavedNode[])].filter(({ kind }) => kind === 'system');
  noteCodeOnComponents({ code: save.code, nodes: systems });
  const formerNames = new Map<string, string>();
  for (const system of systems) {
    const names = new Map(system.components.map((component) => [component, component.type]));
    renameInline(runtime, system, inlineNames(runtime, system));
    for (const component of system.components) formerNames.set(component.type, names.get(component) ?? '');
  }
  const versions = Array.from(formerNames, ([name, former]) => [name, save.versions[former] ?? 1] as const);
  save.versions = { ...save.versions, ...Object.fromEntries(versions) };
  return [{ ...made, nodes }, formerNames];
}
