import { Flag } from 'lucide-react';
import { startScene } from '../model/start/start-scene.js';
import { useStore } from '../model/store.js';

/** Shows only for the scene that the game starts in. */
export function StartMark({ path }: { path: string | undefined }) {
  if (useStore(startScene) !== path || path === undefined) return null;
  const label = 'The game starts here';
  return (
    <i className="start-mark" role="img" aria-label={label} title={label}>
      <Flag />
    </i>
  );
}
