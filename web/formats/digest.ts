/** FNV-1a, which tells one text from an edited one. Line endings do not count. */
export function digestOf(text: string, start = 0x811c9dc5): number {
  let digest = start;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code !== 13) digest = Math.imul(digest ^ code, 0x01000193);
  }
  return digest >>> 0;
}
