import type { DeviceScreen } from '../../../tooling/view/screens.js';
import { preferences } from '../store.js';

/** By name. Phones and tablets are typical ones. */
export const screens: Readonly<Record<string, DeviceScreen>> = {
  'Phone portrait': { width: 390, height: 844, ratio: 3 },
  'Phone landscape': { width: 844, height: 390, ratio: 3 },
  'Tablet portrait': { width: 768, height: 1024, ratio: 2 },
  'Tablet landscape': { width: 1024, height: 768, ratio: 2 },
  Handheld: { width: 1280, height: 800, ratio: 1 },
  '720p': { width: 1280, height: 720, ratio: 1 },
  '1080p': { width: 1920, height: 1080, ratio: 1 },
  Ultrawide: { width: 2560, height: 1080, ratio: 1 },
  '4K': { width: 3840, height: 2160, ratio: 1 },
};

export const customScreen = 'Custom';

interface PreviewSettings {
  readonly showsLights: boolean;
  /** The whole scene plays, and not only the selection. */
  readonly playsAll: boolean;
  /** What the Game panel imitates: one of `screens`, `customScreen`, or empty for none. */
  readonly screen: string;
  readonly custom: DeviceScreen;
}

export const previewSettings = preferences<PreviewSettings>('preview', {
  showsLights: true,
  playsAll: false,
  screen: '',
  custom: { width: 960, height: 600, ratio: 1 },
});

export function changePreviewSettings(change: Partial<PreviewSettings>): void {
  previewSettings.set({ ...previewSettings.get(), ...change });
}
