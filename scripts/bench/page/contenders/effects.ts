// What filled and outlined sprites are compared with.

import type { Contender } from '../scripts.js';
import { addMovers, openLevel } from './orrery.js';

export const withPlainSprites: Contender = {
  async sprites(stage) {
    const { level, frame } = await openLevel(stage);
    const copyPoses = addMovers(level, { ...stage, scene: { ...stage.scene, style: [{}] } });
    return {
      frame() {
        copyPoses();
        frame();
      },
    };
  },
};
