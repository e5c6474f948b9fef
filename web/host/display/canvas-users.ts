interface User {
  readonly canvas: HTMLCanvasElement;
  /** The canvas's style before any game touched it. */
  readonly authored: string;
  readonly arrange: () => void;
}

const users = new Set<User>();

/**
 * Has `arrange` style a game's canvas, and gives the page its own style back when the game ends. A framework may
 * mount the next game before the last has gone, on the same canvas or beside it, so that one is arranged again then.
 */
export function borrowCanvas(canvas: HTMLCanvasElement, arrange: () => void, ended: AbortSignal): void {
  const authored = [...users].find((other) => other.canvas === canvas)?.authored ?? canvas.style.cssText;
  const user = { canvas, authored, arrange };
  const { parentElement } = canvas;
  users.add(user);
  arrange();
  ended.addEventListener('abort', () => {
    users.delete(user);
    canvas.style.cssText = authored;
    for (const other of users) {
      if (other.canvas.parentElement !== parentElement) continue;
      other.canvas.style.cssText = other.authored;
      other.arrange();
    }
  });
}
