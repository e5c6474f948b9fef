const drawing = ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
const drawingByExtension = ['drawArraysInstancedANGLE', 'drawElementsInstancedANGLE'];

/**
 * Makes a context's calls that draw do nothing. What is left of a frame is its time on the main thread, which is the least
 * that it could take on any GPU. The function returned runs `draw` with the calls restored.
 */
export function withoutGpuWork(context: WebGLRenderingContext, draw: () => void): () => void {
  let isReal = false;
  const mute = (owner: object | null, names: string[]): void => {
    for (const name of names) {
      const real: unknown = owner && Reflect.get(owner, name);
      if (!owner || typeof real !== 'function') continue;
      Reflect.set(owner, name, (...values: unknown[]): void => {
        if (isReal) Reflect.apply(real, owner, values);
      });
    }
  };
  mute(context, drawing);
  mute(context.getExtension('ANGLE_instanced_arrays'), drawingByExtension);
  return () => {
    isReal = true;
    draw();
    isReal = false;
  };
}
