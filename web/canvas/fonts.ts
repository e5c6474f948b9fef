const genericFamilies = /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-[a-z-]+)$/i;

/** A canvas ignores a font it cannot parse, and a name such as Press Start 2P does not parse unquoted. */
export function cssFont(families: string, size: number, bold: boolean, italic: boolean): string {
  const names = families.split(',').map((name) => name.replace(/["\\]|^\s*'|'\s*$/g, '').trim());
  const quoted = names.map((name) => (genericFamilies.test(name) ? name : `"${name}"`));
  return `${italic ? 'italic ' : ''}${bold ? 'bold ' : ''}${String(size)}px ${quoted.join(', ')}`;
}
