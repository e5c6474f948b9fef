import type { Session } from '../session.js';
import type { Request, Need } from './request.js';
import type { Resources } from './resources.js';

/** Gives the text of a file of definitions, once it is checked and the assets that it names are there. */
export async function fetchDefinitions(
  runtime: Session & { readonly resources: Resources },
  request: Request,
  path: string,
): Promise<string> {
  const text = (await request.load(path, 'text')) as string;
  await runtime.resources.loadAll(JSON.parse(runtime.core.tryDefinitions(text, path)) as Need[]);
  return text;
}
