import type { Tool } from '../../model/state.js';

export const armLength = 64;

function Arm({ axis, tool }: { axis: 'x' | 'y'; tool: Tool }) {
  return (
    <g className={`handle ${axis}`} data-axis={axis} transform={axis === 'y' ? 'rotate(90)' : undefined}>
      <rect className="reach" x={12} y={-8} width={armLength + 2} height={16} />
      <path d={`M10 0H${armLength}`} />
      {tool === 'move' ? (
        <path className="tip" d={`M${armLength - 2} -5l13 5l-13 5z`} />
      ) : (
        <rect className="tip" x={armLength - 2} y={-5} width={10} height={10} rx={1} />
      )}
    </g>
  );
}

/** The handles of a tool, around the origin. The scene view places them, and reads `data-axis` when one is grabbed. */
export function Gizmo({ tool }: { tool: Tool }) {
  if (tool === 'rotate') {
    return (
      <g className="handle ring" data-axis="both">
        <circle className="reach" r={armLength - 8} />
        <circle r={armLength - 8} />
        <path d={`M0 0H${armLength - 8}`} />
        <circle className="tip" cx={armLength - 8} r={4.5} />
      </g>
    );
  }
  return (
    <>
      <Arm axis="x" tool={tool} />
      <Arm axis="y" tool={tool} />
      <g className="handle both" data-axis="both">
        <rect className="tip" x={-7} y={-7} width={14} height={14} rx={tool === 'move' ? 7 : 2} />
      </g>
    </>
  );
}
