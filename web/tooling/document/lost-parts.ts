import type { Scene } from '../../runtime/objects/scene.js';
import type { Runtime } from '../../runtime/runtime.js';

interface SceneFile {
  readonly layers?: readonly { readonly entities?: readonly { definition?: string; part?: string }[] }[];
}

function partsIn(json: string): Set<string> {
  const entities = (JSON.parse(json) as SceneFile).layers?.flatMap((layer) => layer.entities ?? []) ?? [];
  return new Set(
    entities.flatMap(({ definition = '', part }) => (part ? `"${part}" of "${definition}"` : [])),
  );
}

/** A warning for each part that a scene's file lists and its definition lacks. A game leaves it out, with all below it. */
export function lostParts({ core }: Runtime, scene: Scene, path: string, text: string): string[] {
  const listed = text.includes('"part"') ? partsIn(core.normalizeJson(text, path)) : new Set<string>();
  if (listed.size === 0) return [];
  const loaded = partsIn(scene.serialize({ dropOutsideReferences: true }));
  return [...listed]
    .filter((part) => !loaded.has(part))
    .map((part) => `There is no part ${part}, so it is left out, with all that this scene has below it.`);
}
