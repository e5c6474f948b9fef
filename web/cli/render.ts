import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { importNodeCanvas, type NodeCanvas } from '../host/node-canvas.js';
import { EngineError, type Entity, type GameOptions, type Rectangle, type Scene } from '../index.js';
import { handleOf } from '../runtime/objects/node.js';
import { entitiesOf } from '../tooling/undeclared-properties.js';
import { exitCodes, UsageError, type Command } from './command.js';
import { formatFinding, OpenedFile } from './opened-file.js';
import { Projects } from './project.js';

const maxSide = 32767;
const maxPixels = 2 ** 28;
/** A larger picture is drawn in parts, which bounds the renderer's caches. */
const partSide = 4096;

function parseRegion(text: string): Rectangle {
  const [x, y, width = 0, height = 0, ...rest] = text
    .split(',')
    .map((part) => (part.trim() ? Number(part) : NaN));
  const isSize = (side: number): boolean => Number.isInteger(side) && side > 0;
  if (
    x !== undefined &&
    y !== undefined &&
    Number.isFinite(x + y) &&
    isSize(width) &&
    isSize(height) &&
    !rest.length
  )
    return { x, y, width, height };
  throw new UsageError(`--region must be X,Y,W,H in pixels, with W and H whole and above 0, not "${text}".`);
}

async function loadScene(opened: OpenedFile): Promise<Scene> {
  const kind = await opened.kind();
  if (kind !== 'map' && kind !== 'scene')
    throw new EngineError(
      'UNSUPPORTED',
      `Only a map or a scene can be drawn, and this file's kind is "${kind}".`,
    );
  await opened.joinProject();
  return opened.forgiving(() => opened.game.loadScene(opened.path, { background: 'transparent' }));
}

async function defaultRegion(opened: OpenedFile): Promise<Rectangle> {
  const scene = await loadScene(opened);
  const { position, size, zoom } = scene.camera;
  const [width, height] = [size.x / zoom, size.y / zoom];
  const view = { x: position.x - width / 2, y: position.y - height / 2, width, height };
  const area = (await opened.kind()) === 'map' ? (scene.bounds ?? view) : view;
  return { ...area, width: Math.ceil(area.width), height: Math.ceil(area.height) };
}

/** Leaves tile and image layers, and whatever holds one. */
function hideObjects(scene: Scene): void {
  const { modules, types } = handleOf(scene).runtime;
  const layerTypes = [types.builtIn('Backdrop'), ...(modules.has('maps') ? [types.builtIn('TileMap')] : [])];
  const holders = new Set<Entity | null>();
  for (const entity of entitiesOf(scene).reverse()) {
    if (holders.has(entity) || layerTypes.some((type) => handleOf(entity).component(type)))
      holders.add(entity.parent);
    else entity.active = false;
  }
}

function checkSize({ width, height }: Rectangle): void {
  if (Math.max(width, height) <= maxSide && width * height <= maxPixels) return;
  const limits = `at most ${String(maxSide)} pixels a side and ${String(maxPixels)} in all`;
  const message = `The picture would be ${String(width)}×${String(height)}, but may have ${limits}. Choose a --region.`;
  throw new EngineError('LIMIT_EXCEEDED', message);
}

type Open = (options?: GameOptions) => Promise<OpenedFile>;

async function draw(
  library: NodeCanvas,
  open: Open,
  region: Rectangle,
  skipsObjects: boolean,
): Promise<Buffer> {
  checkSize(region);
  const size = { x: Math.min(region.width, partSide), y: Math.min(region.height, partSide) };
  const part = library.createCanvas(size.x, size.y);
  const opened = await open({ canvas: part as unknown as OffscreenCanvas, size, pixelArt: true });
  const scene = await loadScene(opened);
  if (skipsObjects) hideObjects(scene);
  for (const layer of scene.layers) layer.parallax = 1;
  Object.assign(scene.camera, { size, zoom: 1, rotation: 0 });

  const picture = library.createCanvas(region.width, region.height);
  for (let top = 0; top < region.height; top += size.y) {
    for (let left = 0; left < region.width; left += size.x) {
      scene.camera.position = [region.x + left + size.x / 2, region.y + top + size.y / 2];
      opened.game.render();
      picture.getContext('2d').drawImage(part, left, top);
    }
  }
  return picture.encode('png');
}

export const render: Command = {
  usage: 'FILE -o OUT.png [--region=X,Y,W,H] [--skip-objects]',
  summary: 'Draws a map or a scene at scale 1, with no smoothing, background or parallax.',
  help: [
    '-o, --output OUT.png   The picture to write.',
    "--region=X,Y,W,H       The pixels to draw; by default all of a map, or what a scene's camera shows.",
    '--skip-objects         Draws only tile and image layers.',
  ],
  options: {
    output: { type: 'string', short: 'o' },
    region: { type: 'string' },
    'skip-objects': { type: 'boolean' },
  },

  async run([file, ...others], { output: target, region, 'skip-objects': skipsObjects }, output) {
    if (file === undefined || others.length > 0) throw new UsageError('Name one map or scene to draw.');
    if (typeof target !== 'string' || !target)
      throw new UsageError('Say where to write the picture with -o.');
    if (resolve(target) === resolve(file))
      throw new UsageError('The picture would replace the file that it shows.');
    const chosen = typeof region === 'string' ? parseRegion(region) : undefined;
    const library = await importNodeCanvas(EngineError);
    const projects = new Projects();
    const project = await projects.of(dirname(file));
    let opened = await OpenedFile.open(file, project);
    const reopen: Open = async (options) => {
      opened.game.destroy();
      return (opened = await OpenedFile.open(file, project, options));
    };
    try {
      const png = await draw(library, reopen, chosen ?? (await defaultRegion(opened)), skipsObjects === true);
      for (const warning of opened.warnings) output.error(formatFinding(warning, 'warning'));
      await mkdir(dirname(target), { recursive: true });
      await writeFile(target, png);
      return exitCodes.fine;
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      output.error(formatFinding(opened.describe(error), 'error'));
      return exitCodes.failed;
    } finally {
      opened.game.destroy();
      projects.close();
    }
  },
};
