/** A change from outside the hooks: its name and its arguments. The host's own begin with "@". */
export type Entry = readonly [kind: string, ...values: unknown[]];
