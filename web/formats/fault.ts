/** What a reader throws. Each is bundled apart from the engine, which turns this into its own error. */
export interface Fault extends Error {
  readonly code:
    'INVALID_ATLAS' | 'INVALID_MAP' | 'INVALID_VALUE' | 'LIMIT_EXCEEDED' | 'UNKNOWN_NAME' | 'UNSUPPORTED';
  /** In a text file. */
  readonly line?: number | undefined;
}

export function fault(code: Fault['code'], message: string, line?: number): Fault {
  return Object.assign(new Error(message), { code, line });
}
