import { importScript } from './scripts.js';

const { blankPage } = await importScript('browser/blank-page.ts');
const { findFirefox, runInFirefox } = await importScript('browser/firefox.ts');
const { startServer } = await importScript('server/server.ts');

const firefox = findFirefox();
export const skipWithoutFirefox = !firefox && 'Firefox is not installed';

/** Gives the result of an async function, passed as text, in a blank page. */
export async function evaluateInFirefox(t, source, mounts = {}) {
  const script = `(${source})()
    .then((result) => ({ result }), (error) => ({ failure: String(error) }))
    .then((outcome) => dump('\\nRESULT ' + JSON.stringify(outcome) + '\\n'))`;
  const pages = { '/run.html': blankPage(`<script type="module">${script}</script>`) };
  const server = await startServer({ mounts, pages });
  t.after(() => server.close());
  const { result, failure } = await runInFirefox(firefox, `${server.url}/run.html`, t.signal);
  if (failure !== undefined) throw new Error(`In Firefox: ${failure}`);
  return result;
}
