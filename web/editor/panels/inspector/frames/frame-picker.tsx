import * as Popover from '@radix-ui/react-popover';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Tree } from '../../../../tooling/tree.js';
import { countFrames, frameNames, paintFrame, pictureOfFrame } from '../../../../tooling/view/frames.js';
import { SearchBox } from '../../../ui/controls.js';

/** The entity whose Sprite has the frames. */
export interface SpriteOf {
  readonly tree: Tree;
  readonly id: number;
}

/** Twice the largest that is shown, for dense screens. */
const side = 88;
const pageLength = 200;

export function FrameImage({ tree, id, frame }: SpriteOf & { frame: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    const picture = tree.has(id) ? pictureOfFrame(tree.runtime, id, frame) : undefined;
    context?.reset();
    if (context && picture) paintFrame(tree.runtime, context, picture);
  });
  return <canvas ref={canvas} width={side} height={side} />;
}

interface FramePickerProps extends SpriteOf {
  readonly label: string;
  /** Frames by number or by name. */
  readonly chosen: readonly unknown[];
  /** `name` is the atlas's. */
  readonly onPick: (frame: number, name: string | undefined) => void;
  /** Makes it stay open for several picks, and says what they do. */
  readonly hint?: string;
}

function Frames({ tree, id, chosen, onPick, hint }: FramePickerProps) {
  const [search, setSearch] = useState('');
  const [length, setLength] = useState(pageLength);
  const [names] = useState(() => frameNames(tree.runtime, id));
  const count = (tree.has(id) ? countFrames(tree.runtime, id) : 0) ?? 0;
  const wanted = search.trim().toLowerCase();
  const found = names.flatMap((name, frame) => (name.toLowerCase().includes(wanted) ? frame : []));
  // A grid may have millions of cells.
  const total = names.length > 0 ? found.length : count;
  const frames = Array.from({ length: Math.min(total, length) }, (_, index) => found[index] ?? index);
  return (
    <>
      {names.length > 0 && (
        <header>
          <SearchBox label="Search frames" value={search} onChange={setSearch} />
        </header>
      )}
      <div className="frames">
        {frames.map((frame) => {
          const name = names[frame];
          const title = name === undefined ? `Frame ${frame}` : `Frame ${frame}: ${name}`;
          return (
            <button
              key={frame}
              title={title}
              aria-label={title}
              aria-pressed={chosen.includes(frame) || (name !== undefined && chosen.includes(name))}
              onClick={() => onPick(frame, name)}
            >
              <FrameImage {...{ tree, id, frame }} />
              <span>{name ?? frame}</span>
            </button>
          );
        })}
        {total > length && (
          <button className="more" onClick={() => setLength(length + pageLength)}>
            Show more of the {total.toLocaleString('en')}
          </button>
        )}
      </div>
      {total === 0 && <p>{count === 0 ? 'Give the Sprite an image first.' : 'Nothing matches.'}</p>}
      {count === 1 && names.length === 0 && <p>Set Columns and Rows to cut the image into frames.</p>}
      {hint && total > 1 && <p>{hint}</p>}
    </>
  );
}

/** The frames of a Sprite's grid or atlas, as pictures to choose from. `children` is the button that opens it. */
export function FramePicker({ children, ...props }: FramePickerProps & { children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  const onPick: FramePickerProps['onPick'] = (frame, name) => {
    setOpen(props.hint !== undefined);
    props.onPick(frame, name);
  };
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="picker frame-picker"
          aria-label={props.label}
          align="end"
          sideOffset={4}
          collisionPadding={8}
        >
          <Frames {...props} onPick={onPick} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
