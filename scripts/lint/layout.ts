import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Failure } from '../support/failure.js';
import { root } from '../support/paths.js';
import { importsOf } from './dependencies.js';
import { isScript, selectFiles } from './files.js';

/** A scene has layers, a layer has entities, and an entity has a scene, so these files may import each other. */
const publicClasses = [
  'objects/camera',
  'objects/entity',
  'objects/layer',
  'objects/node',
  'objects/owner',
  'objects/scene',
  'objects/screen',
  'objects/spawner',
  'objects/system',
  'objects/timed-node',
  'components/component',
  // The types of their methods' arguments.
  'built-in-types',
  'typing/component-typing',
  'typing/name-typing',
  'typing/sequence-typing',
  'typing/tween-typing',
  'typing/value-typing',
].map((name) => `web/runtime/${name}.ts`);

const maxUnits = 25;

/** Data, which is not read file by file as code is. */
const isData = (file: string) => /^tests\/(fixtures|fuzz\/[^/]+)\//.test(file);

const withoutExtension = (file: string) => file.replace(/\.(js|tsx?|h|cpp)$/, '');

type Graph = ReadonlyMap<string, readonly string[]>;

/** For each file, those among `texts` that it imports. An import of a type counts too. */
function graphOf(texts: ReadonlyMap<string, string>): Graph {
  const byStem = new Map([...texts.keys()].map((file) => [withoutExtension(file), file]));
  const imported = (file: string, text: string) =>
    importsOf(file, text).flatMap(({ target = '' }) => byStem.get(withoutExtension(target)) ?? []);
  return new Map([...texts].map(([file, text]) => [file, imported(file, text)]));
}

/** The shortest chain of imports that leads from a file back to it. */
function circleThrough(start: string, graph: Graph): string[] | undefined {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const next of graph.get(file) ?? []) {
      if (next === start) return [...chain, start];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

/** One message for each circle of imports that has a file which is not `allowed` to be in one. */
export function findCircles(texts: ReadonlyMap<string, string>, allowed = publicClasses): string[] {
  const graph = graphOf(texts);
  const settled = new Set(allowed);
  return [...graph.keys()].flatMap((file) => {
    const circle = settled.has(file) ? undefined : circleThrough(file, graph);
    for (const member of circle ?? []) settled.add(member);
    return circle ? [`${file}: a circle of imports: ${circle.join(' → ')}`] : [];
  });
}

/** One message for each folder with too many units. A unit is a file, or a header with its source. */
export function findCrowdedFolders(files: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const unit of new Set(files.filter((file) => !isData(file)).map(withoutExtension))) {
    const folder = posix.dirname(unit);
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count > maxUnits)
    .map(
      ([folder, count]) => `${folder}: ${count} units, and a folder may have ${maxUnits}. Split it by job.`,
    );
}

const filesUnder = (...trees: string[]) => selectFiles(trees.map((tree) => join(root, tree)));

/** A circle may run through any file, so this reads them all, whichever are being linted. */
export async function checkCircles(): Promise<void> {
  const texts = new Map<string, string>();
  for (const file of (await filesUnder('web')).filter(isScript))
    texts.set(file, await readFile(join(root, file), 'utf8'));
  const circles = findCircles(texts);
  if (circles.length > 0) throw new Failure(circles.join('\n'));
}

export async function checkFolders(): Promise<void> {
  const crowded = findCrowdedFolders(await filesUnder('src', 'web', 'scripts', 'tests'));
  if (crowded.length > 0) throw new Failure(crowded.join('\n'));
}
