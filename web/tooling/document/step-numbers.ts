// Steps of undo are kept in several histories: a scene's, and the project's. Their numbers tell which came last.

let last = 0;

export const newStepNumber = (): number => ++last;
export const lastStepNumber = (): number => last;
