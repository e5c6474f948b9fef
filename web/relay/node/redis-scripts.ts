// The atomic steps of the Redis store. Every key begins with "orrery:", and lapses unless a relay keeps it.
//
//   room:CODE   hash    id, version, record, holders, lobby, opened, last (position), added and trimmed (bytes)
//   log:ID      list    the entries up to `last`, each as seat, addressee and post; also the channel that announces them
//   marks:ID    list    "last added time", now and then, by which the log is trimmed
//   lobby:NAME  sorted  the codes of matchmade rooms with a free seat, by when they opened
//   relays      hash    "until advert" by the relay's id
//   batch:ID    string  the number of a relay's last batch of posts

import { returnTime } from '../../protocol/limits.js';
import { logTime, pageBytes } from '../store.js';

/** Long enough for the members of a dead relay to be noticed, and then to return. */
const keyTime = 2 * returnTime;

const common = `
local call = redis.call
local function clock(given)
  if given ~= '' then return tonumber(given) end
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
local function append(room, id, last, added, entry)
  call('RPUSH', 'orrery:log:' .. id, entry)
  call('HSET', room, 'last', last + 1, 'added', added + #entry)
  call('PUBLISH', 'orrery:log:' .. id, struct.pack('>d', last + 1) .. entry)
end
local function prolong(room, id, lobby)
  for _, key in ipairs({ room, 'orrery:log:' .. id, 'orrery:marks:' .. id, 'orrery:lobby:' .. lobby }) do
    call('PEXPIRE', key, ${keyTime})
  end
end
local function oldestIn(lobby)
  while true do
    local code = call('ZRANGE', 'orrery:lobby:' .. lobby, 0, 0)[1]
    if not code then return false end
    if call('HGET', 'orrery:room:' .. code, 'lobby') == lobby then return code end
    call('ZREM', 'orrery:lobby:' .. lobby, code)
  end
end
`;

const bodies = {
  load: `
return call('HMGET', 'orrery:room:' .. ARGV[1], 'record', 'version')`,

  commit: `
local code, id, version, record, holders, isLast, lobby, isListed = unpack(ARGV)
local room = 'orrery:room:' .. code
local oldId, oldVersion, last, added, opened = unpack(call('HMGET', room, 'id', 'version', 'last', 'added', 'opened'))
if version == '0' then
  if oldId or (lobby ~= '' and oldestIn(lobby)) then return false end
  local time = call('TIME')
  last, added, opened = 0, 0, time[1] .. string.format('%06d', time[2])
  call('HSET', room, 'id', id, 'lobby', lobby, 'opened', opened, 'trimmed', 0)
elseif oldId ~= id or oldVersion ~= version then
  return false
end
call('HSET', room, 'version', last + 1, 'record', record, 'holders', holders)
append(room, id, last, added, string.char(0, 0) .. record)
if lobby ~= '' and isListed == 'true' then call('ZADD', 'orrery:lobby:' .. lobby, opened, code)
elseif lobby ~= '' then call('ZREM', 'orrery:lobby:' .. lobby, code) end
if isLast == 'true' then call('DEL', room, 'orrery:log:' .. id, 'orrery:marks:' .. id)
else prolong(room, id, lobby) end
return last + 1`,

  // A batch that is sent again, because its answer was lost, is not appended twice.
  append: `
local counter, number, posts = 'orrery:batch:' .. ARGV[1], ARGV[2], ARGV[3]
if tonumber(call('GET', counter) or 0) >= tonumber(number) then return end
call('SET', counter, number, 'PX', ${keyTime})
local at, room, holder, entry = 1
while at <= #posts do
  room, holder, entry, at = struct.unpack('>Hc0Hc0Hc0', posts, at)
  local id, holders, last, added = unpack(call('HMGET', room, 'id', 'holders', 'last', 'added'))
  if id and string.find(holders, holder, 1, true) then append(room, id, last, added, entry) end
end`,

  read: `
local id, last = unpack(call('HMGET', 'orrery:room:' .. ARGV[1], 'id', 'last'))
if id ~= ARGV[2] then return false end
local left = last - ARGV[3]
if left < 0 or left > call('LLEN', 'orrery:log:' .. id) then return false end
local entries, size = {}, 0
while left > 0 and size < ${pageBytes} and #entries < 2048 do
  local count = math.min(left, 32)
  for _, entry in ipairs(call('LRANGE', 'orrery:log:' .. id, -left, count - left - 1)) do
    entries[#entries + 1] = entry
    size = size + #entry
  end
  left = left - count
end
return entries`,

  // The last entry always stays, since a list that was emptied would come back without its time to live.
  keep: `
local room, maxBytes, now = 'orrery:room:' .. ARGV[1], tonumber(ARGV[3]), clock(ARGV[4])
local id, last, added, trimmed, lobby = unpack(call('HMGET', room, 'id', 'last', 'added', 'trimmed', 'lobby'))
if id ~= ARGV[2] then return false end
local log, marks, cut = 'orrery:log:' .. id, 'orrery:marks:' .. id
call('RPUSH', marks, string.format('%s %s %.0f', last, added, now))
for mark in function() return call('LINDEX', marks, 0) or nil end do
  local position, bytes, time = string.match(mark, '(%d+) (%d+) (%d+)')
  if now - time <= ${logTime} and added - trimmed <= maxBytes then break end
  call('LPOP', marks)
  cut, trimmed = position, bytes
end
if cut then
  call('LTRIM', log, -math.max(last - cut, 1), -1)
  call('HSET', room, 'trimmed', trimmed)
end
prolong(room, id, lobby)
return { last - call('LLEN', log) + 1, tonumber(last), added - trimmed }`,

  oldestIn: `
return oldestIn(ARGV[1])`,

  renew: `
local now = clock(ARGV[4])
call('HSET', 'orrery:relays', ARGV[1], string.format('%.0f %s', now + ARGV[2], ARGV[3]))
call('PEXPIRE', 'orrery:relays', ${2 * keyTime})
local leases, census = call('HGETALL', 'orrery:relays'), {}
for at = 1, #leases, 2 do
  local untilTime, advert = string.match(leases[at + 1], '(%d+) (.*)')
  if now - untilTime > ${2 * keyTime} then call('HDEL', 'orrery:relays', leases[at])
  else census[#census + 1] = { leases[at], tonumber(untilTime), advert } end
end
return { now, census }`,
};

export type ScriptName = keyof typeof bodies;

export const scripts = Object.entries(bodies).map(([name, body]) => ({ name, lua: common + body }));

export const channelOf = (id: string): string => `orrery:log:${id}`;
export const keyOfRoom = (code: string): string => `orrery:room:${code}`;

/** With spaces around each, so that the search for one never finds a part of another. */
export const holderList = (holders: readonly string[]): string => ` ${holders.join(' ')} `;
