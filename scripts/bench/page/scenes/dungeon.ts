import type { Setting } from '../../scenes.js';
import { seededRandom, type Point } from '../stage.js';

export const cell = 16;
export const colors = ['#804818', '#183880', '#206030'];

export type Torch = Point & { readonly color: string };

/** In cells: six to a row, lying and standing in turn. Every fourth row and the one after it are open. */
export const walls = Array.from({ length: 24 }, (_, index) => {
  const [x, y] = [5 * (index % 6) + 1, 4 * Math.floor(index / 6) + 1];
  return (index + Math.floor(index / 6)) % 2 === 0
    ? { x, y, width: 3, height: 1 }
    : { x: x + 1, y, width: 1, height: 2 };
});

/** They run along the open rows. */
export function torchesOf(scene: Setting): { all: Torch[]; move: () => void } {
  const random = seededRandom();
  const all = Array.from({ length: scene.count }, (_, index) => ({
    x: Math.floor(random() * scene.size[0]),
    y: (4 * (index % 4) + 3) * cell + 2 + Math.floor(random() * 28),
    color: colors[index % colors.length] ?? '',
  }));
  const move = (): void => {
    all.forEach((torch, index) => (torch.x = (torch.x + 1 + (index % 3)) % scene.size[0]));
  };
  return { all, move };
}
