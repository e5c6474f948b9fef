import { useEffect, useEffectEvent } from 'react';

/** Calls the latest `onFrame` once a display frame, for as long as the component is there and `isOn`. */
export function useFrames(onFrame: () => void, isOn = true): void {
  const call = useEffectEvent(onFrame);
  useEffect(() => {
    if (!isOn) return undefined;
    let request = requestAnimationFrame(function frame() {
      request = requestAnimationFrame(frame);
      call();
    });
    return () => cancelAnimationFrame(request);
  }, [isOn]);
}
