// Brings a save from an earlier release of a game up to the running one.

import { EngineError, reasonOf } from '../../bridge/errors.js';
import type { KnownSave } from '../identity/identities.js';
import type { Runtime } from '../runtime.js';
import { InertData, reviveInert } from './inert-data.js';
import { updateLayout } from './layout-updates.js';
import { addNewcomers } from './newcomers.js';
import { recognize } from './recognizing.js';
import { ownValue, type Inherited, type Save, type SavedNode } from './save-format.js';
import { updateMembership, updateScreens } from './state-updates.js';
import { noteCodeOnComponents, updateParts, updateSystems } from './system-updates.js';

export interface UpdateOptions {
  /** Hot reload has carried over the changes to set-up already. */
  readonly isMerged?: boolean;
  /** It is from another player of the same build, and must come out exactly as it is there. */
  readonly isVerbatim?: boolean;
}

export interface Update extends KnownSave {
  /** What the game is to be told once the save is restored. */
  readonly reports: EngineError[];
}

function migrate({ heap, types }: Runtime, save: Save): void {
  const specs = new Map(types.defined().map(([{ name }, spec]) => [name, spec]));
  for (const component of save.nodes.flatMap((node) => node.components)) {
    const { type, version: saved = 1 } = component;
    const spec = specs.get(type);
    const current = spec?.version ?? 1;
    if (!spec || saved === current) continue;
    if (saved > current) {
      const versions = `version ${String(saved)} of the component ${type}, and this game has ${String(current)}`;
      throw new EngineError(
        'UNSUPPORTED',
        `This save is from a newer release of the game: it has ${versions}.`,
      );
    }
    component.version = current;
    heap.readOnly = true;
    try {
      component.values = spec.migrate?.(component.values, saved) ?? component.values;
    } catch (cause) {
      const message = `${type}.migrate failed on a save of version ${String(saved)}: ${reasonOf(cause)}`;
      throw new EngineError('HOOK_FAILED', message, { cause });
    } finally {
      heap.readOnly = false;
    }
  }
}

/** Components change their names and places from here on, so each takes its version along. */
function noteVersions({ nodes, versions }: Save): void {
  for (const { components } of nodes) {
    for (const component of components) {
      const version = ownValue(versions, component.type);
      if (version !== undefined) component.version = version;
    }
  }
}

function screensWithoutCode({ screenCode }: Runtime, { scripted }: Save): EngineError[] {
  return scripted
    .filter((name) => name !== 'default' && !screenCode.knows(name))
    .map((name) => {
      const advice = 'It is restored without them. Make the screen in setup.';
      const message = `The saved screen "${name}" had functions, and this game has made no such screen. ${advice}`;
      return new EngineError('UNKNOWN_NAME', message);
    });
}

export function updateSave(
  runtime: Runtime,
  save: Save,
  { isMerged = false, isVerbatim }: UpdateOptions,
): Update {
  const inheritedWith = (kept: readonly SavedNode[] = []): Inherited => ({
    setUp: save.setUp,
    madeJson: JSON.stringify(save.made),
    inert: kept,
  });
  if (isVerbatim) {
    const { past, additions } = recognize(runtime, save);
    return { past: { ...past, inherited: inheritedWith(save.inert) }, additions, reports: [] };
  }
  const inert = new InertData(runtime);
  noteVersions(save);
  noteCodeOnComponents(save);
  if (!isMerged) reviveInert(save, inert);
  const known = recognize(runtime, save);
  if (!isMerged) updateSystems(runtime, save, known.past, inert);
  migrate(runtime, save);
  inert.takeUnknown(save);
  const [lastId = 0] = save.ids;
  const { past, newSystems } = addNewcomers(runtime, save, known.past, isMerged);
  if (!isMerged) {
    updateLayout(runtime, save, past, lastId);
    updateParts(runtime, save, past);
    updateScreens(runtime, save);
  }
  updateMembership(runtime, save, newSystems);
  const kept = [...((isMerged ? save.inert : undefined) ?? []), ...inert.nodes()];
  const reports = [...inert.reports(), ...screensWithoutCode(runtime, save)];
  return { past: { ...past, inherited: inheritedWith(kept) }, additions: known.additions, reports };
}
