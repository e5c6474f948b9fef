import { Images } from 'lucide-react';
import { createContext, useContext } from 'react';
import { IconButton } from '../../../ui/controls.js';
import { FramePicker, type SpriteOf } from './frame-picker.js';

/** Set around the form of an Animation's clips. */
export const ClipsSprite = createContext<SpriteOf | undefined>(undefined);

interface ClipFramesProps {
  readonly label: string;
  readonly frames: readonly unknown[];
  readonly onChange: (frames: unknown[]) => void;
}

/** A button that picks a clip's frames from pictures. A list of frames in any other form gets none. */
export function ClipFrames({ label, frames, onChange }: ClipFramesProps) {
  const sprite = useContext(ClipsSprite);
  if (!sprite) return null;
  const toggle = (frame: number, name: string | undefined): void => {
    const others = frames.filter((each) => each !== frame && each !== name);
    // A name outlasts a repacking of the atlas, and a number does not.
    if (others.length === frames.length) onChange([...frames, name ?? frame]);
    else if (others.length > 0) onChange(others);
  };
  return (
    <FramePicker
      {...sprite}
      label={label}
      chosen={frames}
      onPick={toggle}
      hint="Click frames in the order that they play. Click one again to take it out."
    >
      <IconButton icon={Images} label={`Pick ${label}`} />
    </FramePicker>
  );
}
