/** What each `EngineError.code` means. Nothing here exists at run time. */
export interface ErrorCodes {
  /** A file is not well-formed JSON or XML. */
  SYNTAX_ERROR: never;
  /** A value has the wrong type, is out of range or not finite, or is for a read-only field. */
  INVALID_VALUE: never;
  /** The call is not possible now, such as removing a component that another needs. */
  INVALID_OPERATION: never;
  /** A component's spec is wrong. */
  INVALID_COMPONENT: never;
  /** A definition has the wrong shape. */
  INVALID_DEFINITION: never;
  /** A map, tileset or template breaks Tiled's format. */
  INVALID_MAP: never;
  /** An atlas breaks its format. */
  INVALID_ATLAS: never;
  /** A scene file breaks its format. */
  INVALID_SCENE: never;
  /** Options or data have a key that would be ignored. */
  UNKNOWN_KEY: never;
  /** The component has no such field. */
  UNKNOWN_FIELD: never;
  /** No component has that name. */
  UNKNOWN_COMPONENT: never;
  /** The game uses a module that its `modules` option does not list. */
  MISSING_MODULE: never;
  /** No definition has that name. */
  UNKNOWN_DEFINITION: never;
  /** No scene, layer, screen, action, key, frame or loaded asset has that name. */
  UNKNOWN_NAME: never;
  /** The name is taken, or a key is given twice. */
  DUPLICATE_NAME: never;
  /** The entity has that component already. */
  DUPLICATE_COMPONENT: never;
  /** A property is for a component that the entity lacks. */
  MISSING_COMPONENT: never;
  /** Entities, systems, definitions or files would contain or need themselves. */
  CYCLE: never;
  /** A stated limit on size, count or nesting was passed. */
  LIMIT_EXCEEDED: never;
  /** The file or the environment needs something that the engine does not have. */
  UNSUPPORTED: never;
  /** A file could not be fetched or decoded. The message has the URL, the status and who asked. */
  LOAD_FAILED: never;
  /** The entity or other object has been destroyed, or the component removed. */
  DESTROYED: never;
  /** Something tried to change the world while it was being drawn, or in `beforeLoad`. */
  READ_ONLY: never;
  /** A hook threw. The message has the entity, component and tick, and `cause` is what was thrown. */
  HOOK_FAILED: never;
  /** A save is damaged, or does not fit this game. */
  INVALID_SAVE: never;
  /** A recording is damaged, or does not fit this game. */
  INVALID_RECORDING: never;
  /** A replay or a seek did not come out as the recorded run did, at `error.tick`. */
  REPLAY_DIVERGED: never;
  /** The browser has no room for a save slot. */
  STORAGE_FULL: never;
  /** The browser refused to read or write a save slot. */
  STORAGE_FAILED: never;
  /** A helper of `orrery2d/testing` did not find what it was told to expect. */
  TEST_FAILED: never;
  /** `orrery.wasm` could not be fetched, compiled or started. */
  WASM_FAILED: never;
  /** The game has been destroyed. */
  GAME_DESTROYED: never;
  /** The engine trapped, most likely past its 2 GiB of memory. That game has ended; others go on. */
  CRASHED: never;
}

/** Any text, since a later release may add codes, but an editor offers the known ones. */
export type ErrorCode = keyof ErrorCodes | (string & {});
