import type { JsonNode } from './json-node.js';

/** The `regexp` of a world's pattern. Tiled's expressions are Perl's. */
export function expressionOf(node: JsonNode): RegExp {
  const source = node
    .text()
    .replace(/^\(\?i\)/, '')
    .replaceAll('(?P<', '(?<');
  let expression;
  try {
    expression = new RegExp(source, node.text().startsWith('(?i)') ? 'i' : '');
  } catch (error) {
    throw node.fault(`cannot be read: ${(error as Error).message}`);
  }
  // With an empty alternative it matches anything, and the match has a place for each group.
  const groups = (new RegExp(`${source}|`).exec('')?.length ?? 1) - 1;
  if (groups !== 2)
    throw node.fault(`must capture two numbers, a column and a row, but has ${groups} groups`);
  return expression;
}
