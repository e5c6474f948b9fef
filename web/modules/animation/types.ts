/** The order in which a clip's frames play. */
export type Direction = 'forward' | 'reverse' | 'pingpong' | 'pingpongReverse';
