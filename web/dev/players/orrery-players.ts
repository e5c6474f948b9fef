// The page `players/` of `orrery2d dev`: several copies of the game, side by side in one room.

import { randomCode } from '../../protocol/control.js';
import { find, PlayerFrame } from './frame.js';
import { Sliders } from './sliders.js';

/** In pixels, as in the style sheet: between two players, and what one takes besides its game. */
const [gap, barHeight, borders] = [12, 32, 4];
/** In milliseconds. */
const refreshInterval = 100;

const stage = find('main');
const adder = find<HTMLButtonElement>('#add');
const overlay = find<HTMLInputElement>('#overlay');
const sliders = new Sliders();

let frames: PlayerFrame[] = [];
let lastFocused: PlayerFrame | undefined;
let room = '';
let [wanted, most] = [2, 2];
let aspect = 16 / 9;

/** Takes the number of columns that shows each game largest. */
function arrange(): void {
  const { clientWidth, clientHeight } = stage;
  const widthWith = (columns: number): number => {
    const across = (clientWidth - gap * (columns + 1)) / columns - borders;
    const rows = Math.ceil(wanted / columns);
    return Math.min(across, ((clientHeight - gap * (rows + 1)) / rows - borders - barHeight) * aspect);
  };
  // Of two that are nearly as good, side by side is better.
  const score = (columns: number): number => widthWith(columns) * 1.02 ** columns;
  const [columns = 1] = Array.from({ length: wanted }, (_, index) => index + 1).sort(
    (a, b) => score(b) - score(a),
  );
  const width = Math.max(Math.floor(widthWith(columns)), 160);
  stage.style.cssText = `--columns: ${String(columns)}; --width: ${String(width)}px; --aspect: ${String(aspect)}`;
}

function refresh(): void {
  for (const frame of frames) frame.refresh(overlay.checked, frames.length > 1);
  lastFocused = frames.find(({ hasKeyboard }) => hasKeyboard) ?? lastFocused;
  adder.disabled = wanted >= most;
  adder.title = adder.disabled ? `This game is for at most ${String(most)}.` : '';
}

function giveKeyboardBack(): void {
  (frames.find((frame) => frame === lastFocused) ?? frames[0])?.focus();
}

function showNotice(id: 'no-option' | 'one-player' | undefined): void {
  for (const notice of document.querySelectorAll<HTMLElement>('.notice')) notice.hidden = notice.id !== id;
  document.body.classList.toggle('refused', id !== undefined);
}

function remove(frame: PlayerFrame): void {
  frame.remove();
  frames = frames.filter((each) => each !== frame);
  wanted--;
  fill();
  giveKeyboardBack();
}

/** One joins at a time, so that the players' numbers are in the order of the frames. */
function fill(): void {
  arrange();
  if (frames.length < wanted && frames.every(({ isAnswered }) => isAnswered)) {
    let player = 1;
    while (frames.some((each) => each.player === player)) player++;
    const frame: PlayerFrame = new PlayerFrame({
      name: `player ${randomCode()}`,
      server: sliders.relay,
      room,
      player,
      restart,
      onGame({ size }, range) {
        most = range?.[1] ?? 1;
        showNotice(!range ? 'no-option' : most < 2 ? 'one-player' : undefined);
        if (frames.length === 1 && !frame.isAnswered)
          wanted = Math.min(Math.max(wanted, range?.[0] ?? 0, 2), most);
        aspect = size.x / size.y;
        arrange();
      },
      onAnswered: fill,
      onRemove: () => remove(frame),
    });
    const place = frames.filter((each) => each.player < player).length;
    stage.insertBefore(frame.element, frames[place]?.element ?? null);
    frames.splice(place, 0, frame);
    if (frames.length === 1) frame.focus();
  }
  refresh();
}

/** In a new room, since the old one may still have the old build. */
function restart(): void {
  for (const frame of frames.splice(0)) frame.remove();
  room = randomCode();
  showNotice(undefined);
  fill();
}

adder.addEventListener('click', () => {
  wanted++;
  fill();
});
find('#restart').addEventListener('click', restart);
// Whoever uses the bar by keyboard keeps the focus there.
find('body > header').addEventListener('pointerup', () => setTimeout(giveKeyboardBack));
new ResizeObserver(arrange).observe(stage);
setInterval(refresh, refreshInterval);
restart();
