/** Advice for when the same input has given two results. */
export const usualCauses =
  'Look for state kept outside fields (in a variable or this.local), and for Math.random, Math.sin or a clock in a hook.';
