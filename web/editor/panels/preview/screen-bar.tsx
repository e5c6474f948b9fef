import type { Point } from '../../../index.js';
import type { ScaleMode, ScreenLayout } from '../../../tooling/view/screens.js';
import {
  changePreviewSettings,
  customScreen,
  previewSettings,
  screens,
} from '../../model/preview/settings.js';
import { useStore } from '../../model/store.js';
import { NumberField } from '../../ui/number-field.js';

interface ScreenBarProps {
  readonly size: Point;
  readonly mode: ScaleMode;
  /** None while no screen is imitated. */
  readonly layout: ScreenLayout | undefined;
}

function summaryOf({ size, mode, layout }: ScreenBarProps): string {
  const game = `${size.x}×${size.y}`;
  if (!layout) return game;
  const { scale, visible } = layout;
  const [width, height] = [visible.width, visible.height].map(Math.round);
  const crop = visible.x + visible.y >= 0.5 ? `, cropped to ${width}×${height}` : '';
  return `${game} at ${Math.round(scale * 100)}% (${mode})${crop}`;
}

/** Chooses the screen that the Game panel imitates. */
export function ScreenBar(props: ScreenBarProps) {
  const { screen, custom } = useStore(previewSettings);
  return (
    <div className="toolbar screen-bar">
      <select
        aria-label="Screen"
        title="The screen to show the game on"
        value={screen}
        onChange={({ target }) => changePreviewSettings({ screen: target.value })}
      >
        <option value="">The game&apos;s own shape</option>
        {Object.entries(screens).map(([name, { width, height }]) => (
          <option key={name} value={name}>{`${name} (${width}×${height})`}</option>
        ))}
        <option>{customScreen}</option>
      </select>
      {screen === customScreen &&
        (['width', 'height'] as const).map((side) => (
          <NumberField
            key={side}
            label={`Screen ${side}`}
            value={custom[side]}
            min={100}
            max={8192}
            step={1}
            isWhole
            onChange={(length) => changePreviewSettings({ custom: { ...custom, [side]: length } })}
          />
        ))}
      <span className="summary" title="The game's size, and what its scale option makes of it on this screen">
        {summaryOf(props)}
      </span>
    </div>
  );
}
