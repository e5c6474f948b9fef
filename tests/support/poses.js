// Canvases that CSS has turned, scaled and skewed.

/** The styles of a box and of the 320×180 canvas in it, whose corner would be at 200, 200. Then where its 80, 40 is. */
export const poses = {
  turned: ['', 'transform:rotate(90deg)', [410, 210]],
  'in a turned box': ['rotate:180deg', '', [440, 340]],
  'turned twice and scaled': ['rotate:45deg;scale:0.5', 'rotate:45deg', [385, 250]],
  mirrored: ['scale:-1 1', '', [440, 240]],
  skewed: ['transform:skewX(45deg)', '', [230, 240]],
  'turned, with a border and padding': [
    'rotate:90deg;transform-origin:0 0',
    'border:3px solid;padding:7px 0 0 17px',
    [150, 300],
  ],
  'in a zoomed box': ['zoom:0.5', 'padding:20px', [150, 130]],
  // It is 50 above the centre, and so 30 high and 40 nearer, which enlarges it by 200 / 160.
  'in perspective': ['transform:perspective(200px) rotateX(-53.1301deg)', '', [260, 252.5]],
};

/** Runs in a page that has a tall `<p>`. */
export async function mountPosed([boxStyle, canvasStyle]) {
  const { createGame } = await import('orrery2d');
  window.game?.destroy();
  const host = document.createElement('div');
  host.style.cssText = 'position:absolute;left:0;top:100px';
  document.querySelector('p').replaceChildren(host);
  const root = host.attachShadow({ mode: 'open' });
  root.innerHTML = `<div style="position:absolute;left:200px;top:200px;${boxStyle}">
    <canvas style="display:block;${canvasStyle}"></canvas></div>`;
  window.game = await createGame({ canvas: root.querySelector('canvas'), scale: 'none', size: [320, 180] });
  scrollTo(0, 100);
}
