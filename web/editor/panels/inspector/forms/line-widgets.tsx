// The forms that fit on one line.

import { Infinity as Endless, MoveHorizontal } from 'lucide-react';
import { IconButton, TextField } from '../../../ui/controls.js';
import { ClipFrames } from '../frames/clip-frames.js';
import { Widget } from '../widgets.js';
import type { RangeForm } from './form.js';
import { Layout, widgetPropsOf, type FormProps } from './parts.js';

export function RangeWidget({
  label,
  form: { of, endless },
  value,
  onChange,
  usual,
  tools,
}: FormProps<RangeForm>) {
  const ends: unknown[] = [value].flat();
  const [isPair, isEndless] = [ends.length === 2, value === endless];
  const widgets = ends.map((end, index) => (
    <Widget
      key={index}
      {...widgetPropsOf({
        label: isPair ? `${label} ${index === 0 ? 'low' : 'high'}` : label,
        form: of,
        value: end,
        usual,
        onChange: (update) =>
          onChange((old) => (isPair ? [old].flat().with(index, update(end)) : update(end))),
      })}
    />
  ));
  return (
    <Layout tools={tools}>
      {isEndless ? <span className="summary">{endless}</span> : widgets}
      {endless && !isPair && (
        <IconButton
          icon={Endless}
          label={`${label} is ${endless}`}
          isOn={isEndless}
          run={() => onChange(() => (isEndless ? 1 : endless))}
        />
      )}
      {!isEndless && (
        <IconButton
          icon={MoveHorizontal}
          label={`${label} is a range`}
          isOn={isPair}
          run={() => onChange(() => (isPair ? ends[0] : [value, value]))}
        />
      )}
    </Layout>
  );
}

export function FramesWidget({ label, value, onChange, tools }: FormProps) {
  const onCommit = (text: string): void => {
    // A name may hold spaces, so they only part numbers.
    const parts = text
      .split(/^[\d\s,]*$/.test(text) ? /[\s,]/ : ',')
      .map((part) => part.trim())
      .filter(Boolean);
    if (parts.length > 0) onChange(() => parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part)));
  };
  return (
    <Layout tools={tools}>
      <TextField label={label} value={[value].flat().join(', ')} onCommit={onCommit} />
      <ClipFrames label={label} frames={[value].flat()} onChange={(frames) => onChange(() => frames)} />
    </Layout>
  );
}
