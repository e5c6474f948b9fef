// What an HTTP request says of who makes it.

import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

/** One subscriber has a whole /64 of IPv6, so that counts as one address. */
function subscriberOf(address: string): string {
  if (isIP(address) !== 6) return address;
  const mapped = /^::ffff:([\d.]+)$/i.exec(address)?.[1];
  if (mapped) return mapped;
  const [head = [], tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => parseInt(group, 16).toString(16))
    .join(':');
}

/** Each proxy adds its own caller to X-Forwarded-For, and whatever comes before those is the caller's own claim. */
export function addressOf({ headers, socket }: IncomingMessage, proxies: number): string {
  const forwarded =
    proxies > 0 ? String(headers['x-forwarded-for']).split(',').slice(-proxies)[0] : undefined;
  // Some proxies add the port.
  const address =
    forwarded
      ?.trim()
      .replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
      .replace(/%.*/, '') ?? '';
  return subscriberOf(isIP(address) ? address : (socket.remoteAddress?.replace(/%.*/, '') ?? ''));
}

/** Whether it came straight to `host`. A proxy may write that in `Host` too, but then it usually says that it is one. */
export function isDirect({ headers }: IncomingMessage, host: string): boolean {
  if (headers['x-forwarded-for'] ?? headers.forwarded ?? headers.via) return false;
  const named = headers.host?.toLowerCase();
  return named === host || named === host.replace(/^(127\.0\.0\.1|\[::1\])/, 'localhost');
}

/** Every browser sends an origin. Any other program could claim whichever it liked, so none is asked of it. */
export const isAllowed = ({ headers: { origin } }: IncomingMessage, origins: readonly string[]): boolean =>
  origins.length === 0 || origin === undefined || origins.includes(origin.toLowerCase());
