/** The one tab of a browser that speaks WebDriver. Playwright drives only its own builds of Firefox and WebKit. */
export interface Driver {
  /** Waits until the page has loaded. */
  readonly visit: (url: string) => Promise<unknown>;
  /** Gives the text that an expression's promise ends with. */
  readonly evaluate: (expression: string) => Promise<string>;
  /** Performs WebDriver's sequences of actions, which the page takes for a person's. */
  readonly act: (actions: object[]) => Promise<unknown>;
  readonly close: () => Promise<unknown>;
}
