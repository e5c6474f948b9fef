import type { Scene } from '../../../index.js';
import type { ComponentType } from '../../../runtime/components/component-types.js';
import { logError } from '../log.js';
import type { Stage } from '../stage.js';
import { editStage, isPlaying, opened, stage } from '../state.js';

const maxSeconds = 0.1;

function updatingTypes({ tree }: Stage): ComponentType[] {
  const { core, types } = tree.runtime;
  const all = Array.from({ length: core.componentTypeCount() }, (_, index) => types.at(index));
  return all.filter(({ index, spec }) => spec?.editorUpdate && types.isNamed(index));
}

function update(shown: Stage, scene: Scene, type: ComponentType, seconds: number): void {
  const { tree } = shown;
  for (const entity of scene.query(type.name)) {
    const handle = tree.component(entity.id, type);
    if (!handle || tree.components(entity.id).some((each) => each.type === type && each.isDisabled)) continue;
    try {
      type.spec?.editorUpdate?.call(handle.object, entity, seconds);
    } catch (cause) {
      try {
        tree.runtime.faults.hookThrew(handle, 'editorUpdate', cause);
        tree.runtime.faults.conclude();
      } catch (error) {
        logError(error, shown);
      }
    }
  }
  // A hook may have changed only `this.local`, for its `draw`.
  announceUpdate();
}

export const onUpdated = new Set<() => void>();

/** Tells the views that the picture has changed, though no field has. */
export function announceUpdate(): void {
  for (const listener of onUpdated) listener();
}

/** Calls the components' `editorUpdate` hooks each frame. A scene that has none gets no loop. */
export function runEditorUpdates(): void {
  let request: number | undefined;
  let last: number | undefined;
  let types: ComponentType[] = [];
  let stopWatching: (() => void) | undefined;
  const wake = (): void => void (request ??= requestAnimationFrame(frame));
  function frame(now: number): void {
    const [shown, open] = [editStage.get(), opened.get()];
    const scene = isPlaying() ? undefined : shown?.tree.as('scene', open?.scene ?? 0);
    const present = types.filter(({ name }) => scene && [...scene.query(name)].length > 0);
    const seconds = Math.min(maxSeconds, (now - (last ?? now)) / 1000);
    [request, last] = [undefined, undefined];
    if (!shown || !scene || present.length === 0) return;
    last = now;
    wake();
    // In the middle of a drag, what they change would be taken for part of it.
    if (!open?.document?.isEditing) for (const type of present) update(shown, scene, type, seconds);
  }
  editStage.subscribe(() => {
    const shown = editStage.get();
    types = shown ? updatingTypes(shown) : [];
    stopWatching?.();
    stopWatching = types.length > 0 ? shown?.tree.runtime.changes.watchAll(wake) : undefined;
  });
  for (const store of [editStage, stage, opened]) store.subscribe(wake);
}
