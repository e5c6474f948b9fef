type Id = number;
/** Of a struct in wasm memory; 0 for none. */
type Address = number;
type Json = string;

/** The functions of src/bindings, a group to a file. Any of them may throw an EngineError. */
export interface CoreFunctions {
  // session.cpp
  takeWantedAssets(): Json;
  hasProblems(): boolean;
  takeProblems(): Json;
  openGame(options: Json): Json;
  suggest(name: string, candidates: string): string;

  // ticks.cpp
  beginTick(isInterpolated: boolean): void;
  beginSettling(): void;
  resume(): Address;
  tick(): number;
  random(): number;
  hash(): string;
  shortHash(): number;
  send(target: Id, name: string, data: Json): void;
  currentMessage(): Json;
  currentContact(): Address;
  calculate(operation: number, a: number, b: number): number;

  // components.cpp
  componentTypeCount(): number;
  componentTypeName(type: number): string;
  reflectComponentType(type: number): Json;
  requireComponentType(name: string): number;
  defineComponent(name: string, spec: Json, isInline: boolean): number;
  addComponent(node: Id, type: number, values: Json): void;
  removeComponent(node: Id, type: number): void;
  disableComponent(row: Address): void;
  readField(row: Address, field: number): Json;
  writeFields(row: Address, values: Json): void;
  editField(row: Address, field: string, edit: Json): void;
  automaticValue(row: Address, field: number, axis: number): number;

  // nodes.cpp
  findNode(id: Id): Address;
  firstRoot(): Address;
  nameOf(node: Id): string;
  rename(node: Id, name: string): void;
  setActive(node: Id, active: boolean): void;
  destroyNode(node: Id): void;
  destroyedCountAddress(): Address;
  destroyAndSettle(node: Id): boolean;
  findEntity(within: Id, name: string): Address;
  requireNamed(kind: number, name: string, within: Id): Address;
  spawn(where: Id, what: Json, options: Json): Address;
  keepRecipe(slot: number, what: Json): string;
  recipeFields(slot: number, type: number): Address;
  isRecipeValid(slot: number): boolean;
  spawnKept(where: Id, slot: number): Address;
  moveEntity(entity: Id, parent: Id): void;
  worldPose(node: Id): Address;
  setWorldPosition(node: Id, x: number, y: number): void;
  originOf(node: Id): Json;
  query(scene: Id, types: string): Address;
  createSystem(name: string, options: Json): Address;
  activateSystem(system: Id): void;
  setSystemParts(system: Id, parts: Json): void;
  systemRevision(system: Id): number;
  systemList(system: Id, which: number): Address;

  // scenes.cpp
  createScene(name: string, options: Json): Address;
  createLayer(scene: Id, name: string, options: Json): Address;
  createCamera(scene: Id, options: Json): Address;
  settleCamera(camera: Id): void;
  confineCamera(camera: Id): void;
  teleport(entity: Id): void;
  createScreen(name: string, sections: Json): Address;
  currentScreen(): Address;
  currentScene(): Address;
  finishSetup(): void;

  // flow.cpp
  readPace(part: number): number;
  stepSeconds(): number;
  writePace(values: Json): void;
  beginTimer(owner: Id, state: number, options: Json): number;
  replaceEarlierTimers(owner: Id): void;
  findTimer(owner: Id, state: number, name: string): number;
  readTimer(owner: Id, serial: number, part: number): number;
  pauseTimer(owner: Id, serial: number, paused: boolean): void;
  cancelTimer(owner: Id, serial: number): void;
  cancelNamedTimers(owner: Id, state: number, name: string): void;
  show(target: Id, options: Json): void;
  fadeOpacity(alpha: number): number;
  fadeColor(): string;
  defineState(name: string, definition: Json): void;
  changeState(kind: string, name: string, value: Json, options: Json): void;
  stateCount(): number;
  stateSerial(depth: number): number;
  stateName(depth: number): string;
  stateParams(depth: number): Json;
  setStateParams(depth: number, params: Json): void;
  stateResult(): Json;
  openStates(): void;
  shakeCamera(camera: Id, options: Json): void;
  findPath(entity: Id, options: Json): Json;

  // input.cpp
  bindActions(actions: Json): void;
  boundActions(): Json;
  rebind(request: Json): void;
  rebinding(): string;
  deadZone(): number;
  setDeadZone(share: Json): void;
  inputSignal(name: string, pad: number): number;
  inputCode(name: string): number;
  inputState(signal: number): number;
  inputValue(signal: number): number;
  claimsCode(code: number, isShortcut: boolean): boolean;
  latestInput(channel: number, axis: number): number;
  /** The one way in for devices and scripts. A channel's number never changes. */
  input(channel: number, x: number, y: number): void;
  holdInput(channel: number, x: number, y: number): void;
  scrolled(axis: number): number;
  pointerAxis(pointer: number, axis: number, inWorld: boolean): number;
  pointerSection(pointer: number): Address;
  pick(x: number, y: number, withColliders: boolean, all: boolean): Json;

  // atlases.cpp
  finishAtlas(read: number, images: Json): Json;
  aliasAsset(alias: number, asset: number): void;
  lacksPicture(path: string): boolean;
  removeAtlas(path: string): void;
  playAnimation(row: Address, clip: string, options: Json): void;
  animationClips(row: Address): Json;

  // drawing.cpp; web/canvas declares the rest
  countEntities(): number;
  countBodies(): number;

  // sound.cpp
  describeEffect(options: Json, entity: Id): Json;
  playMusic(options: Json, restart: boolean): boolean;
  changeMixer(values: Json): void;
  readMixer(field: string): Json;
  readVolume(key: string): number;
  setVolume(key: string, volume: number): void;
  groupGain(group: string): number;
  assetPath(asset: number): string;
  listVoices(): Address;

  // particles.cpp
  orderEmitter(entity: Id, order: number, amount: number, x: number, y: number): void;
  particleCount(row: Address): number;
  isEmitterSpent(row: Address): boolean;
  describeParticles(row: Address): Json;

  // scene_files.cpp
  sceneFile(scene: Id): string;
  serializeScene(scene: Id, file: string, base: string, dropsOutside: boolean): string;
  takeWantedRewrites(): Json;
  supplyRewrite(question: string, values: Json): void;
  forgetRewrites(): void;
  ownPropertiesOf(node: Id): Json;
  normalizeRelaxedJson(text: string, file: string): Json;

  // saves.cpp
  beginSave(withHeld: boolean): void;
  nextSavePiece(): string;
  endSave(): void;
  saveSystems(): Json;
  beginRestore(saveWithoutNodes: Json): void;
  restoreNodes(nodes: Json): void;
  restoreTiles(node: Id, packed: Json): void;
  finishRestore(): Json;
  inventory(afterId: Id, afterSerial: number): Json;
  usedIds(): Json;
  lastSerial(): number;
  memoryStart(): Address;
  memoryEnd(): Address;
  lastId(): Id;

  // editing.cpp
  takeChangedNodes(): Address;
  stopNotingChanges(): void;
  describeNodes(scene: Id, nodes: Json, file: string, base: string): Json;
  overwriteNodes(scene: Id, part: Json, file: string): void;
  arrangeChildren(parent: Id, children: Json): void;
  moveComponent(node: Id, type: number, place: number): void;
  setComponentDisabled(node: Id, type: number, isDisabled: boolean): void;
  changedFileIds(scene: Id): Json;
  definitionSources(): Json;
  definitionValues(name: string): Json;

  // overview.cpp
  overviewSections(): Address;
  drawOverview(
    serial: number,
    width: number,
    height: number,
    pixelArt: boolean,
    scene: Id,
    zoom: number,
    x: number,
    y: number,
  ): Address;
  listFootprints(scene: Id): Address;

  // loading.cpp
  resolvePath(from: string, reference: string): string;
  assetId(path: string): number;
  setImage(asset: number, width: number, height: number): void;
  removeAsset(asset: number): void;
  normalizeJson(text: string, file: string): Json;
  addDefinitions(text: string, file: string, isText: boolean): void;
  tryDefinitions(text: string, file: string): Json;
  openRead(path: string, options: Json): number;
  supplyText(read: number, path: string, text: string | Uint8Array): void;
  continueRead(read: number, reader: string): Json;
  finishPlan(read: number): Json;
  buildPlan(read: number, name: string): Address;
  closeRead(read: number): void;

  // physics.cpp
  applyImpulse(
    entity: Id,
    x: number,
    y: number,
    turn: number,
    hasPoint: boolean,
    atX: number,
    atY: number,
    isForce: boolean,
  ): void;
  catchUpPhysics(): void;
  massOf(entity: Id): number;
  raycast(scene: Id, x: number, y: number, toX: number, toY: number, filter: Json): Address;
  queryArea(
    scene: Id,
    x: number,
    y: number,
    width: number,
    height: number,
    radius: number,
    filter: Json,
  ): Address;
  debugShapes(scene: Id, x: number, y: number, width: number, height: number): Address;

  // maps.cpp
  createMapScene(path: string, name: string, options: Json): Address;
  getTile(row: Address, x: number, y: number): number;
  setTile(row: Address, x: number, y: number, gid: number): void;
  describeTile(row: Address, gid: number): Json;
  listTiles(row: Address): Json;
  cellAt(row: Address, x: number, y: number, axis: number): number;
  cellCenter(row: Address, x: number, y: number, axis: number): number;
}
