// Takes out of an image file whatever decoders would treat differently.

import type { Bytes, Picture } from '../runtime/platform.js';
import { inspectImage } from './image-checks.js';

function joined(parts: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Each decoder has its own idea of an SVG whose size is missing, a percentage or a fraction. */
function withSize(svg: Bytes, { width, height }: Picture): Bytes {
  // One character for each byte, so that a place in the text is a place in the file.
  const text = new TextDecoder('latin1').decode(svg);
  for (const tag of text.matchAll(/<!--.*?(?:-->|$)|<svg(\s(?:[^"'>]|"[^"]*"|'[^']*')*)>/gs)) {
    if (tag[1] === undefined) continue;
    const start = tag.index + '<svg'.length;
    const rest = svg.slice(start);
    for (const attribute of tag[1].matchAll(/\s([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g)) {
      if (attribute[1] === 'width' || attribute[1] === 'height')
        rest.fill(' '.charCodeAt(0), attribute.index, attribute.index + attribute[0].length);
    }
    const size = new TextEncoder().encode(` width="${String(width)}" height="${String(height)}"`);
    return joined([svg.subarray(0, start), size, rest]);
  }
  return svg;
}

/** The file as it should be given to a decoder. Throws as `inspectImage` does. */
export function plainImage(bytes: Bytes): { readonly type: string; readonly bytes: Bytes } {
  const { type, ...size } = inspectImage(bytes);
  return { type, bytes: type === 'svg' ? withSize(bytes, size) : bytes };
}
