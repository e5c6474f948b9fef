import type { Scene } from '../../../index.js';
import type { ComponentType } from '../../../runtime/components/component-types.js';
import { logError } from '../log.js';
import type { Stage } from '../stage.js';
import { editStage, isPlaying, opened } from '../state.js';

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
  for (const listener of onUpdated) listener();
}

export const onUpdated = new Set<() => void>();

/** Calls the components' `editorUpdate` hooks each frame. A game that has none gets no loop. */
export function runEditorUpdates(): void {
  let request = 0;
  editStage.subscribe(() => {
    cancelAnimationFrame(request);
    const shown = editStage.get();
    const types = shown ? updatingTypes(shown) : [];
    if (!shown || types.length === 0) return;
    let last: number | undefined;
    request = requestAnimationFrame(function frame(now) {
      request = requestAnimationFrame(frame);
      const seconds = Math.min(maxSeconds, (now - (last ?? now)) / 1000);
      last = now;
      const { scene: id = 0, document } = opened.get() ?? {};
      const scene = shown.tree.handle(id)?.node as Scene | undefined;
      // In the middle of a drag, what they change would be taken for part of it.
      if (scene && !isPlaying() && !document?.isEditing)
        for (const type of types) update(shown, scene, type, seconds);
    });
  });
}
