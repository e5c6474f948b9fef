/** More outlines than this are drawn under a pixel wide, which a canvas does several times as fast. */
export const maxBold = 500;
/** In the device's pixels. */
export const hairlineWidth = 0.99;
