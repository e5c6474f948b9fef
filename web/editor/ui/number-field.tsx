import { useRef, type CSSProperties, type KeyboardEvent, type PointerEvent } from 'react';
import { beginGesture, endGesture } from '../model/editing/editing.js';
import { toast } from '../model/notices.js';
import { TextField } from './controls.js';
import { track } from './dragging.js';

export interface NumberFieldProps {
  readonly label: string;
  readonly value: number;
  readonly onChange: (value: number) => void;
  /** For several values that differ: a drag or an arrow key then adds to each. */
  readonly onShift?: ((by: number) => void) | undefined;
  /** What one pixel of a drag, or an arrow key, adds. */
  readonly step: number;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  readonly isWhole?: boolean;
  readonly axis?: 'x' | 'y';
  readonly unit?: string | undefined;
  /** Shown in place of the value, as when several differ. */
  readonly placeholder?: string | undefined;
}

/** Without the noise that sums of binary fractions leave. */
export const tidy = (value: number): number => Number(value.toPrecision(12));

const shown = (value: number): string =>
  String(Math.abs(value) < 1e-3 ? Number(value.toFixed(6)) : Number(value.toFixed(3)));

/** A number, or one sum such as "320/2". */
function parse(text: string): number {
  const number = String.raw`\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*`;
  const [, left, operator = '+', right = 0] =
    new RegExp(`^${number}(?:([-+*/])${number})?$`, 'i').exec(text.replaceAll(',', '.')) ?? [];
  const [a, b] = [Number(left), Number(right)];
  return { '+': a + b, '-': a - b, '*': a * b, '/': a / b }[operator] ?? NaN;
}

function setWithin(
  { onChange, min = -Infinity, max = Infinity, isWhole }: NumberFieldProps,
  next: number,
): void {
  onChange(Math.min(max, Math.max(min, isWhole ? Math.round(next) : tidy(next))));
}

function slide(props: NumberFieldProps, from: number, to: number): void {
  if (props.onShift) props.onShift(props.isWhole ? Math.round(to) - Math.round(from) : to - from);
  else setWithin(props, to);
}

const paceOf = ({ shiftKey, altKey }: { shiftKey: boolean; altKey: boolean }): number =>
  shiftKey ? 10 : altKey ? 0.1 : 1;

/** Has a sideways drag change the number in `input`, and a click go there. */
export function dragNumber(down: PointerEvent, input: HTMLInputElement, props: NumberFieldProps): void {
  const { value, step, min = -Infinity, max = Infinity } = props;
  if (down.button !== 0 || input.matches(':disabled')) return;
  down.preventDefault();
  let [reached, lastX] = [value, down.clientX];
  track(down, {
    start: beginGesture,
    move(event) {
      const pixels = Math.round(event.clientX - lastX);
      const from = reached;
      reached += pixels * step * paceOf(event);
      if (!props.onShift) reached = Math.min(max, Math.max(min, reached));
      lastX += pixels;
      slide(props, from, reached);
    },
    end: endGesture,
    click: () => input.focus(),
  });
}

/** Click to type, or drag sideways: with Shift ten times as fast, and with Alt a tenth. */
export function NumberField(props: NumberFieldProps) {
  const { label, value, step, min = -Infinity, max = Infinity, isWhole, axis, unit, placeholder } = props;
  const box = useRef<HTMLDivElement>(null);
  const onPointerDown = (down: PointerEvent): void => {
    const input = box.current?.querySelector('input');
    if (input && !input.matches(':focus')) dragNumber(down, input, props);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    // An edit takes the focus away, to finish what was being typed.
    slide(props, value, value + direction * Math.max(step * paceOf(event), isWhole ? 1 : 0));
    box.current?.querySelector('input')?.focus();
  };
  const onCommit = (text: string): void => {
    if (Number.isFinite(parse(text))) setWithin(props, parse(text));
    else if (text.trim() !== '') toast({ level: 'error', text: `${label} must be a number, not "${text}".` });
  };

  const isSlider = max - min <= 1000 * step && placeholder === undefined;
  const fill = isSlider ? { '--fill': `${(100 * (value - min)) / (max - min)}%` } : {};
  return (
    <div ref={box} className="number-field" style={fill as CSSProperties} {...{ onPointerDown, onKeyDown }}>
      {axis && <span className={`axis ${axis}`}>{axis.toUpperCase()}</span>}
      <TextField
        label={label}
        value={placeholder === undefined ? shown(value) : ''}
        placeholder={placeholder}
        onCommit={onCommit}
      />
      {unit && <span className="unit">{unit}</span>}
    </div>
  );
}
