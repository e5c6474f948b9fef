import type * as Orrery from '../../../web/index.js';

// What runs is the built package, through the page's import map. The source only lends its types.
const built = 'orrery2d';
export const { createGame } = (await import(built)) as typeof Orrery;
