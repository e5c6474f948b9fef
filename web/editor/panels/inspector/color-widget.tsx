import { useEffect, useRef } from 'react';
import { beginGesture, endGesture } from '../../model/editing/editing.js';
import { TextField } from '../../ui/controls.js';
import { NumberField } from '../../ui/number-field.js';
import { toHexByte, toHexColor } from './colors.js';
import { isMixed, mixedMark, type WidgetProps } from './widget-props.js';

/** The core gives "#rrggbb", with "aa" after it unless it is opaque. */
const rgbOf = (color: unknown): string => (color as string).slice(0, 7);
const alphaOf = (color: unknown): string => (color as string).slice(7);

/** Picking a colour for a fully transparent value makes it opaque, or the choice would not show. */
const withAlphaOf = (old: unknown, rgb: string): string => rgb + alphaOf(old).replace('00', '');

/** What was typed keeps the old opacity, unless it gives one itself. */
function fromTyped(typed: string, old: unknown): string | null {
  const text = typed.trim().replace(/^(?=([\da-f]{3,4}){1,2}$)/i, '#');
  const hex = toHexColor(text);
  const givesAlpha = hex?.length !== 7 || /^#(.{4}|.{8})$|\/|(,.*){3}/.test(text);
  return givesAlpha ? text || null : withAlphaOf(old, hex);
}

export function ColorWidget({ label, values, onChange }: WidgetProps) {
  const [color] = values;
  const swatch = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const input = swatch.current;
    // React's onChange is each colour on the way; the element's own `change` is when its picker closes.
    const finish = (): void => void setTimeout(endGesture);
    input?.addEventListener('change', finish);
    return () => {
      input?.removeEventListener('change', finish);
      endGesture();
    };
  }, []);
  const pick = (rgb: string): void => {
    beginGesture();
    onChange((old) => withAlphaOf(old, rgb));
  };
  const setOpacity = (percent: number): void =>
    onChange((old) => rgbOf(old) + toHexByte((percent * 255) / 100));
  const text = isMixed(values) ? { value: '', placeholder: mixedMark } : { value: rgbOf(color) };
  return (
    <>
      <span className="color">
        <span style={{ background: color as string }} />
        <input
          ref={swatch}
          type="color"
          aria-label={`${label} picker`}
          value={rgbOf(color)}
          onChange={({ target }) => pick(target.value)}
          onBlur={() => endGesture()}
        />
      </span>
      <TextField
        label={label}
        className="code"
        {...text}
        onCommit={(typed) => onChange((old) => fromTyped(typed, old))}
      />
      <NumberField
        label={`${label} opacity`}
        value={Math.round((parseInt(alphaOf(color) || 'ff', 16) * 100) / 255)}
        min={0}
        max={100}
        step={1}
        isWhole
        unit="%"
        onChange={setOpacity}
      />
    </>
  );
}
