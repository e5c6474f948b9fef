// Seeded random trees of boxes, as short forms. It runs in a page.

function generator(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) / 2 ** 24;
  };
}

export function randomTree(seed, { crowded = false } = {}) {
  const random = generator(Math.imul(seed, 0x9e3779b1));
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const oneOf = (...choices) => choices[between(0, choices.length - 1)];
  const sometimes = (chance, value) => (random() < chance ? value : undefined);

  /** `room` is roughly what its parent can spare. A percentage needs a parent of a known size. */
  function box(depth, room, isKnown) {
    const count = depth === 3 || (depth > 0 && random() < 0.35) ? 0 : between(1, 5);
    const size = (axis) => {
      if (depth === 0) return room[axis];
      const pixels = between(Math.ceil(room[axis] / 3), Math.ceil(room[axis]));
      return isKnown[axis] && random() < 0.2
        ? `${between(5, crowded ? 60 : 16)}%`
        : sometimes(count === 0 ? 0.85 : 0.4, pixels);
    };
    const [width, height] = [size(0), size(1)];
    const own = [width, height].map((length, axis) =>
      typeof length === 'number' ? length : room[axis] / (length ? 2 : 1),
    );
    const spacing = Math.floor(Math.min(...own) / 25);
    const direction = oneOf('row', 'column');
    const main = direction === 'row' ? 0 : 1;
    const wrap = count > 1 && typeof [width, height][main] === 'number' && random() < 0.4;
    const share = (axis) =>
      (axis === main ? (wrap ? 0.6 : 1 / count) : wrap ? 1 / count : 1) * (crowded ? 1.5 : 0.7);
    return {
      width,
      height,
      direction,
      wrap,
      grow: depth > 0 ? sometimes(0.35, between(1, 3)) : undefined,
      gap: sometimes(0.6, between(0, spacing)),
      padding: sometimes(
        0.5,
        oneOf(
          between(0, spacing),
          [0, 0, 0, 0].map(() => between(0, spacing)),
        ),
      ),
      margin: depth > 0 ? sometimes(0.2, between(0, spacing)) : undefined,
      align: oneOf('stretch', 'stretch', 'start', 'center', 'end'),
      alignSelf: depth > 0 ? sometimes(0.15, oneOf('stretch', 'start', 'center', 'end')) : undefined,
      justify: oneOf('start', 'start', 'center', 'end', 'space-between', 'space-around', 'space-evenly'),
      children: Array.from({ length: count }, () =>
        box(
          depth + 1,
          own.map((length, axis) => length * share(axis)),
          [width, height].map((length) => typeof length === 'number'),
        ),
      ),
    };
  }
  return box(0, [between(400, 800), between(300, 600)], [true, true]);
}

/** The same tree in CSS. */
export function elementOf({
  width,
  height,
  direction,
  wrap,
  grow,
  gap,
  padding,
  margin,
  align,
  alignSelf,
  justify,
  children,
}) {
  const element = document.createElement('div');
  const lengths = (value) =>
    [value ?? []]
      .flat()
      .map((each) => (typeof each === 'number' ? `${each}px` : each))
      .join(' ');
  const place = (name = '') => name.replace(/^(start|end)$/, 'flex-$1');
  Object.assign(element.style, {
    display: 'flex',
    boxSizing: 'border-box',
    flexDirection: direction,
    flexWrap: wrap ? 'wrap' : 'nowrap',
    flexGrow: grow ?? 0,
    width: lengths(width),
    height: lengths(height),
    gap: lengths(gap),
    padding: lengths(padding),
    margin: lengths(margin),
    alignItems: place(align),
    alignSelf: place(alignSelf),
    justifyContent: place(justify),
  });
  element.append(...children.map(elementOf));
  return element;
}

/** The furthest that any edge is from where the browser puts it, and whether anything overflows there. */
export function compareTree(game, tree) {
  const root = game.ui.add(tree);
  const element = document.body.appendChild(elementOf(tree));
  element.style.cssText += 'position:absolute;left:0;top:0';
  let [worst, boxes, overflows] = [0, 0, false];
  const visit = (entity, twin) => {
    const [ours, theirs] = [game.ui.rectOf(entity), twin.getBoundingClientRect()];
    for (const key of ['x', 'y', 'width', 'height'])
      worst = Math.max(worst, Math.abs(ours[key] - theirs[key]));
    boxes++;
    const around = twin.parentElement.getBoundingClientRect();
    overflows ||=
      twin !== element &&
      (theirs.right > around.right + 0.1 ||
        theirs.bottom > around.bottom + 0.1 ||
        theirs.left < around.left - 0.1 ||
        theirs.top < around.top - 0.1);
    entity.children.forEach((child, index) => visit(child, twin.children[index]));
  };
  visit(root, element);
  root.destroy();
  element.remove();
  return { worst, boxes, overflows };
}
