/** The parts of an entry of a roster: see roster.ts. */
export const enum RosterEntry {
  stamp,
  row,
  object,
  owner,
  size,
}
