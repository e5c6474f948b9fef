import { PNG } from 'pngjs';
import { Failure } from '../support/failure.js';
import { brightnessOf, shareThatDiffers, type Pixels } from './page/pictures.js';
import { isSmoothed, reference, type BenchScene, type ContenderName } from './scenes.js';
import { atGame, webGlPeers } from './screen-scenes.js';

export type Pictures = Map<ContenderName, Pixels>;

export const decode = (base64: string): Pixels => PNG.sync.read(Buffer.from(base64, 'base64')).data;

function faultOf(
  scene: BenchScene,
  name: ContenderName,
  picture: Pixels,
  expected: Pixels,
): string | undefined {
  // Emitters draw their own random numbers, and a coarser picture has other pixels, so only the amount of paint compares.
  if (scene.kind === 'particles' || name === atGame) {
    const ratio = brightnessOf(picture) / brightnessOf(expected);
    return Math.abs(ratio - 1) <= 0.05 ? undefined : `it is ${ratio.toFixed(2)} times as bright`;
  }
  // Sampling and the rounding of translucent pixels differ from one renderer to the next.
  const isLoose =
    scene.kind === 'lights' ||
    isSmoothed(scene) ||
    scene.showing?.hasLabel === true ||
    webGlPeers.some((peer) => peer === name);
  const wrong = shareThatDiffers(picture, expected, isLoose ? 8 : 2);
  // A canvas antialiases the edges of shadows, and the engine does not.
  const allowed = scene.kind === 'lights' ? 0.02 : isLoose ? 0.01 : 0;
  return wrong <= allowed ? undefined : `${(wrong * 100).toFixed(2)}% of its pixels differ`;
}

/** Fails unless each picture has changed since `previous`, and shows what the reference's does, if that ran. */
export function checkPictures(scene: BenchScene, pictures: Pictures, previous?: Pictures): void {
  const expected = pictures.get(reference);
  const faults = [...pictures].flatMap(([name, picture]) => {
    const before = previous?.get(name);
    const isStuck = before && shareThatDiffers(picture, before, 8) < 0.1;
    const fault = isStuck ? 'its picture is not moving' : expected && faultOf(scene, name, picture, expected);
    return fault ? `${name} did not draw "${scene.title}": ${fault}.` : [];
  });
  if (faults.length > 0) throw new Failure(faults.join('\n'));
}
