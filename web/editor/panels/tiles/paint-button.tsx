import { Paintbrush } from 'lucide-react';
import { takeTool } from '../../model/tiles/brush.js';

export function PaintButton() {
  return (
    <button className="paint-tiles" title="Open the Tiles panel (B)" onClick={() => takeTool('brush')}>
      <Paintbrush />
      Paint tiles
    </button>
  );
}
