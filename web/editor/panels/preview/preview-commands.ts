import { createEntity, type Placement } from '../../model/editing/node-actions.js';
import { canKeepValues, hasPlayChanges, keepValues, reviewPlayChanges } from '../../model/keeping/keeping.js';
import { emitterPresets } from '../../model/preview/emitter-presets.js';
import { previewStatus, restartPreview, togglePreview } from '../../model/preview/preview.js';
import { changePreviewSettings, previewSettings } from '../../model/preview/settings.js';
import { selected, stage } from '../../model/state.js';
import type { MenuAction, MenuItem } from '../../ui/menus.js';

const isPreviewing = (): boolean => previewStatus.get() !== undefined;
const toggle = (key: 'showsLights' | 'playsAll') => (): void =>
  changePreviewSettings({ [key]: !previewSettings.get()[key] });

export const previewCommands = {
  lights: { label: 'Lights and shadows', keys: ['L'], run: toggle('showsLights') },
  previewAll: { label: 'Preview the whole scene', run: toggle('playsAll') },
  pausePreview: { label: 'Pause the preview', keys: ['K'], isEnabled: isPreviewing, run: togglePreview },
  restartPreview: { label: 'Restart the preview', keys: ['J'], isEnabled: isPreviewing, run: restartPreview },
  keepChanges: { label: 'Keep changes made in Play…', isEnabled: hasPlayChanges, run: reviewPlayChanges },
  keepValues: {
    label: 'Keep values after Play',
    isEnabled: () => selected().some(canKeepValues),
    run: () => keepValues(selected()),
  },
} satisfies Record<string, MenuAction>;

/** For the Create menu. A game without the particles module gets none. */
export function emitterItems(placement: Placement): MenuItem[] {
  const modules = stage.get()?.tree.runtime.modules;
  if (!modules?.has('particles')) return [];
  const items = () =>
    Object.entries(emitterPresets).map(([label, Emitter]) => {
      // Flames would be as dark as all else at night.
      const glow = Emitter.blend === 'add' && modules.has('lighting') && { Glow: {} };
      return { label, run: () => createEntity(label, { components: { Emitter, ...glow } }, placement) };
    });
  return [{ label: 'Particles', items }];
}
