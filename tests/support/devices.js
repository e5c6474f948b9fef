/** Replaces a page's gamepads with mock ones. The result sets one's state, or with null unplugs it. */
export async function mockPads(page) {
  await page.evaluate(() => {
    window.pads = [null, null, null, null];
    navigator.getGamepads = () => [...window.pads];
  });
  return (index, state) =>
    page.evaluate(
      ([index, state]) => {
        const { buttons = {}, axes = [0, 0, 0, 0], mapping = 'standard' } = state ?? {};
        const button = (_, place) => ({ value: buttons[place] ?? 0, pressed: buttons[place] > 0.1 });
        window.pads[index] = state && {
          index,
          connected: true,
          mapping,
          axes,
          buttons: Array.from({ length: 17 }, button),
        };
        // Pads are read once a frame.
        window.game.render();
      },
      [index, state],
    );
}

/** Real touch events, for a page that was opened with `hasTouch`. Each call waits until the page has had its event. */
export async function fingersOn(page) {
  const devtools = await page.context().newCDPSession(page);
  const down = new Map();
  await page.evaluate(() => {
    window.touchEvents = 0;
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])
      addEventListener(type, (event) => (window.touchEvents += event.pointerType === 'touch'));
  });
  const send = async (type, touchPoints) => {
    const before = await page.evaluate(() => window.touchEvents);
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.waitForFunction((before) => window.touchEvents > before, before);
  };
  return {
    touch(id, x, y) {
      const type = down.has(id) ? 'touchMove' : 'touchStart';
      down.set(id, { id, x, y });
      return send(type, [...down.values()]);
    },
    lift(id) {
      const point = down.get(id);
      down.delete(id);
      return send('touchEnd', [point]);
    },
    cancel() {
      down.clear();
      return send('touchCancel', []);
    },
  };
}
