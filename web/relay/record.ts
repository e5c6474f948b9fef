// The rules of a room, as functions from one record of its members to the next.

import { toBytes, toText } from '../protocol/bytes.js';
import { randomCode, type Hello, type Refusal } from '../protocol/control.js';
import { maxPlayers, maxSeat, returnTime } from '../protocol/limits.js';
import { writePost } from '../protocol/posts.js';
import type { Change, RoomKey, Stored } from './store.js';

export interface Occupant {
  readonly seat: number;
  readonly ticket: string;
  readonly isReady: boolean;
  /** The relay that it last connected to. */
  readonly relay: string;
  /** Its connection, or else when that dropped. */
  readonly holder?: string | undefined;
  readonly droppedAt?: number | undefined;
  /** The position at which its entries begin. Only the commit settles that, so `readRecord` fills it in. */
  readonly since?: number | undefined;
}

export interface RoomRecord extends RoomKey {
  readonly build: string;
  readonly max: number;
  readonly isMatchmade: boolean;
  /** Oldest first. */
  readonly members: readonly Occupant[];
}

export interface Caller {
  readonly relay: string;
  readonly holder: string;
}

/** Thrown to turn a connection away. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(code: Refusal['code'], reason: string, build?: string) {
    super(reason);
    this.refusal = { type: 'refusal', code, reason, build };
  }
}

export const seatLost = (): Refused =>
  new Refused('SEAT_LOST', 'The seat is no longer kept for this player.');
export const entriesLost = (): Refused =>
  new Refused('SEAT_LOST', 'The relay no longer has the messages that this player missed.');

export const lobbyOf = ({ build, max }: Hello | RoomRecord): string => `${max} ${build}`;

export function readRecord({ record, version }: Stored): RoomRecord {
  const room = JSON.parse(toText(record)) as RoomRecord;
  return { ...room, members: room.members.map((member) => ({ ...member, since: member.since ?? version })) };
}

export const changeTo = (room: RoomRecord, version: number): Change => ({
  room: { code: room.code, id: room.id },
  version,
  record: toBytes(JSON.stringify(room)),
  holders: room.members.flatMap(({ holder }) => holder ?? []),
  isLast: room.members.length === 0,
  lobby: room.isMatchmade ? lobbyOf(room) : undefined,
  isListed: room.members.length > 0 && freeSeat(room, false) !== undefined,
});

/** What members are told of a record. */
export const membersPost = ({ members }: RoomRecord): Uint8Array =>
  writePost({
    kind: 'members',
    members: members.map(({ seat, holder, isReady }) => ({
      seat,
      isConnected: holder !== undefined,
      isReady,
    })),
  });

export const heldBy = (room: RoomRecord | undefined, holder: string): Occupant | undefined =>
  room?.members.find((member) => member.holder === holder);

export const emptyRoom = (code: string, { build, max, room }: Hello): RoomRecord => ({
  code,
  id: randomCode(),
  build,
  max,
  isMatchmade: room === undefined,
  members: [],
});

export function freeSeat({ members, max }: RoomRecord, isWatcher: boolean): number | undefined {
  const [first, last] = isWatcher ? [maxPlayers + 1, maxSeat] : [1, max];
  for (let seat = first; seat <= last; seat++)
    if (!members.some((member) => member.seat === seat)) return seat;
  return undefined;
}

function checkBuild(room: RoomRecord, hello: Hello): void {
  if (lobbyOf(room) !== lobbyOf(hello))
    throw new Refused('OTHER_BUILD', 'The room plays another build of the game.', room.build);
}

export function admit(room: RoomRecord, hello: Hello, caller: Caller): RoomRecord {
  checkBuild(room, hello);
  const seat = freeSeat(room, hello.watch);
  if (seat === undefined)
    throw new Refused('ROOM_FULL', `The room has no free seat for a ${hello.watch ? 'watcher' : 'player'}.`);
  return { ...room, members: [...room.members, { seat, ticket: randomCode(), isReady: false, ...caller }] };
}

/** It takes as long wherever they differ. */
function isSameSecret(secret: string, guess: string): boolean {
  let difference = secret.length ^ guess.length;
  for (let at = 0; at < secret.length; at++) difference |= secret.charCodeAt(at) ^ guess.charCodeAt(at);
  return difference === 0;
}

const replace = (room: RoomRecord, old: Occupant, ...next: Occupant[]): RoomRecord => ({
  ...room,
  members: room.members.flatMap((member) => (member === old ? next : member)),
});

export function readmit(room: RoomRecord | undefined, hello: Hello, caller: Caller): RoomRecord {
  const member = room?.members.find(({ ticket }) => isSameSecret(ticket, hello.ticket ?? ''));
  // Before the build, so that a made-up ticket does not tell whether a room exists.
  if (!room || !member) throw seatLost();
  checkBuild(room, hello);
  const afresh = hello.after === undefined ? { isReady: false, since: undefined } : {};
  return replace(room, member, { ...member, ...caller, droppedAt: undefined, ...afresh });
}

// Each of the following gives the same object if nothing changes.

export function markReady(room: RoomRecord, holder: string, founds: boolean): RoomRecord {
  const member = heldBy(room, holder);
  if (!member || member.isReady || member.seat > maxPlayers) return room;
  if (founds && room.members.some(({ isReady }) => isReady)) return room;
  return replace(room, member, { ...member, isReady: true });
}

export function remove(room: RoomRecord, holder: string): RoomRecord {
  const member = heldBy(room, holder);
  return member ? replace(room, member) : room;
}

/** Drops the members whose connections are gone, and removes those who have stayed away too long. */
export function sweep(
  room: RoomRecord,
  now: number,
  goneSince: (caller: Caller) => number | undefined,
): RoomRecord {
  let next = room;
  for (const member of room.members) {
    const { relay, holder } = member;
    const droppedAt = holder === undefined ? member.droppedAt : goneSince({ relay, holder });
    if (droppedAt === undefined) continue;
    if (now - droppedAt >= returnTime) next = replace(next, member);
    else if (holder !== undefined) next = replace(next, member, { ...member, holder: undefined, droppedAt });
  }
  return next;
}
