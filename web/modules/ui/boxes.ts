import { encode } from '../../runtime/components/values.js';
import type { Entity } from '../../runtime/objects/entity.js';
import { handleOf, type ObjectRuntime } from '../../runtime/objects/node.js';

/** Makes the boxes of a short form, given as JSON. `where` is a node's id, and `state` a serial; either may be 0. */
export function addBoxes(
  runtime: ObjectRuntime,
  spec: string,
  subject: string,
  where: number,
  state: number,
  isItsUi = false,
): Entity {
  const root = runtime.nodes.known('entity', runtime.writer.addBoxes(spec, subject, where, state, isItsUi));
  runtime.loadHooks.finishTree(handleOf(root));
  return root;
}

/** Checks a short form, starts to load its pictures, and gives it as JSON along with its texts. */
export function checkBoxes(
  runtime: ObjectRuntime,
  spec: unknown,
  subject: string,
): { json: string; texts: string[] } {
  runtime.modules.require('ui', subject);
  const json = encode(runtime, spec, subject);
  return { json, texts: JSON.parse(runtime.core.checkBoxes(json, subject)) as string[] };
}
