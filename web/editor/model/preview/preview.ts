// Plays particles and clips in the edited game. The core does so beside their fields, so nothing here is an edit.

import { announceUpdate } from '../editing/editor-updates.js';
import { editStage, isPlaying, opened, selection, stage } from '../state.js';
import { Store } from '../store.js';
import { previewSettings } from './settings.js';

export interface PreviewStatus {
  readonly particles: number;
  readonly emitters: number;
  readonly animations: number;
  /** What an emitter's animation asks for that its image lacks. */
  readonly problem: string;
}

const maxSeconds = 0.1;
/** A count that changed in every frame could not be read. */
const statusInterval = 250;

/** None while there is nothing to preview. */
export const previewStatus = new Store<PreviewStatus | undefined>(undefined);
export const isPreviewPaused = new Store(false);

let isStale = true;
let hasMotion = false;
let request: number | undefined;
let lastFrame: number | undefined;
let lastStatus = 0;

function editedCore() {
  const runtime = editStage.get()?.tree.runtime;
  return !runtime || runtime.bridge.hasEnded() || isPlaying() ? undefined : runtime.core;
}

function readStatus(): void {
  const text = editedCore()?.describePreview();
  const status = text === undefined ? undefined : (JSON.parse(text) as PreviewStatus);
  const shown = status && (hasMotion || status.emitters > 0) ? status : undefined;
  if (JSON.stringify(shown) !== JSON.stringify(previewStatus.get())) previewStatus.set(shown);
  lastStatus = performance.now();
}

/** Takes in what has changed in the scene and the selection. A view calls it before it paints. */
export function catchUpPreview(): void {
  if (!isStale) return;
  isStale = false;
  const [core, scene = 0] = [editedCore(), opened.get()?.scene];
  hasMotion =
    !!core &&
    !!editStage.get()?.tree.has(scene) &&
    core.choosePreviewed(scene, JSON.stringify(selection.get()), previewSettings.get().playsAll);
  readStatus();
}

function frame(now: number): void {
  request = undefined;
  catchUpPreview();
  const core = editedCore();
  const seconds = Math.min(maxSeconds, (now - (lastFrame ?? now)) / 1000);
  lastFrame = core && hasMotion && !isPreviewPaused.get() ? now : undefined;
  if (lastFrame === undefined) return;
  request = requestAnimationFrame(frame);
  if (core?.advancePreview(seconds)) announceUpdate();
  if (now - lastStatus > statusInterval) readStatus();
}

function invalidate(): void {
  isStale = true;
  request ??= requestAnimationFrame(frame);
}

export const togglePreview = (): void => isPreviewPaused.set(!isPreviewPaused.get());

export function restartPreview(): void {
  editedCore()?.clearPreview();
  isPreviewPaused.set(false);
  invalidate();
  announceUpdate();
}

/** It asks for frames only while something moves. */
export function runPreview(): void {
  let stops: ((() => void) | undefined)[] = [];
  editStage.subscribe(() => {
    const shown = editStage.get();
    for (const stop of stops) stop?.();
    stops = [shown?.tree.runtime.changes.watchAll(invalidate), shown?.game.assets.onProgress(invalidate)];
  });
  for (const store of [editStage, stage, opened, selection, previewSettings, isPreviewPaused])
    store.subscribe(invalidate);
}
