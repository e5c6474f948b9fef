import { SplinePointer } from 'lucide-react';
import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { isSame } from '../../../tooling/document/records.js';
import { chosenFigure, pickedPoint } from '../../model/handles/handle-actions.js';
import { refusedPoints } from '../../model/handles/refused-points.js';
import { stage } from '../../model/state.js';
import { useStore } from '../../model/store.js';
import { useRepainting } from '../repainting.js';
import { layOutFigures, type PlacedFigure, type PlacedHandle } from './handle-layout.js';

const marks = {
  size: <rect className="mark" x={-3.5} y={-3.5} width={7} height={7} rx={1} />,
  radius: <circle className="mark" r={4} />,
  point: <circle className="mark" r={4} />,
  angle: <path className="mark" d="M0 -5.5L5.5 0L0 5.5L-5.5 0z" />,
  anchor: <path className="mark" d="M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0M-7 0H7M0 -7V7" />,
  insert: (
    <>
      <circle className="mark" r={5} />
      <path className="plus" d="M-2.5 0H2.5M0 -2.5V2.5" />
    </>
  ),
};

const advice: Partial<Record<PlacedHandle['kind'], string>> = {
  point: 'drag it, or click it and press Delete',
  insert: 'click or drag',
};

function Mark({ handle, isPicked }: { handle: PlacedHandle; isPicked: boolean }) {
  const { name, kind, x, y, cursor, isRing, aside } = handle;
  const tip =
    /corner|side$/.test(name) && kind === 'size' ? 'Shift keeps the shape, Alt the centre' : advice[kind];
  return (
    <g
      className={`shape-handle ${kind} ${isRing ? 'around' : ''} ${isPicked ? 'picked' : ''}`}
      data-handle={name}
      transform={`translate(${x} ${y})`}
      style={{ cursor }}
    >
      <title>{tip ? `${name}: ${tip}` : name}</title>
      <path className="stalk" d={`M0 0L${-aside.x} ${-aside.y}`} />
      <circle className="grip" r={isRing ? 13 : 7} />
      {isRing ? <circle className="mark" r={12} /> : marks[kind]}
    </g>
  );
}

function FigureBar({ figures }: { figures: readonly PlacedFigure[] }) {
  return (
    <div
      className="figure-bar"
      role="group"
      aria-label="Handles"
      // The scene must not take the press for one of its own.
      onPointerDown={(event) => event.stopPropagation()}
    >
      <SplinePointer />
      {figures.map(({ label, component, isActive, isRefused }) => (
        <button
          key={label}
          className={`plain ${isRefused ? 'refused' : ''}`}
          data-component={component}
          aria-label={`${label} handles`}
          aria-pressed={isActive}
          title={`${isActive ? 'Hide' : 'Show'} the handles of ${label} (T for the next)`}
          onClick={({ currentTarget }) => {
            chosenFigure.set(!isActive && label);
            currentTarget.closest<HTMLElement>('.scene-view')?.focus();
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** The selection's figures over the scene view, and the bar that chooses which of them has handles. */
export function Handles() {
  const [figures, setFigures] = useState<readonly PlacedFigure[]>([]);
  const picked = useStore(pickedPoint);
  const repaint = useRepainting(useStore(stage), () => {
    const next = layOutFigures();
    // In the same frame as the canvas, or the handles would trail behind the scene.
    if (!isSame(next, figures)) flushSync(() => setFigures(next));
  });
  useEffect(() => {
    const stops = [chosenFigure, refusedPoints].map((store) => store.subscribe(repaint));
    return () => stops.forEach((stop) => stop());
  });
  if (figures.length === 0) return null;
  return (
    <>
      <svg className="figures">
        {figures
          .toSorted((a, b) => Number(a.isActive) - Number(b.isActive))
          .map(({ label, component, outline, isActive, isRefused, handles }) => (
            <g
              key={label}
              className={`figure ${isActive ? 'active' : ''} ${isRefused ? 'refused' : ''}`}
              data-component={component}
            >
              {(isActive || isRefused) && <path className="edge" d={outline} />}
              <path className="outline" d={outline} />
              {handles.map((handle) => (
                <Mark
                  key={handle.name}
                  handle={handle}
                  isPicked={handle.kind === 'point' && handle.index === picked}
                />
              ))}
            </g>
          ))}
      </svg>
      <FigureBar figures={figures} />
    </>
  );
}
