import type { Session } from '../session.js';

/** `text` is the JSON of the actions' codes. If a rollback undoes it, an action that was new stays, with no codes. */
export function bindActions(runtime: Session, text: string): void {
  const { core } = runtime;
  runtime.beforeOwnChange(() => {
    const before = core.boundActions();
    return () => {
      const unbound = Object.keys(JSON.parse(core.boundActions()) as object).map(
        (name) => [name, []] as const,
      );
      const earlier = { ...Object.fromEntries(unbound), ...(JSON.parse(before) as object) };
      core.bindActions(JSON.stringify(earlier));
    };
  });
  runtime.writer.bindActions(text);
}
