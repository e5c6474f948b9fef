import { EngineError } from '../../bridge/errors.js';
import { maxPlayers } from '../../bridge/layout.js';
import type { FadeOptions } from '../../modules/generated/declarations.js';
import { States } from '../../modules/flow/states.js';
import { games } from '../../modules/flow/sequences.js';
import { TimerSet, type RepeatOptions, type Timer, type TimerOptions } from '../../modules/flow/timers.js';
import { describeMapScene } from '../../modules/maps/map-scenes.js';
import { standInOf } from '../../modules/maps/stand-ins.js';
import { Sounds } from '../../modules/sound/sounds.js';
import { Interface } from '../../modules/ui/interface.js';
import { Settings } from '../../modules/ui/settings.js';
import { Assets } from '../assets/assets.js';
import { loadDefinitions, loadScene, type LoadSceneOptions } from '../assets/loading.js';
import type { ComponentSpec, FieldSpecs } from '../components/component.js';
import { encode } from '../components/values.js';
import type { Point } from '../components/vector.js';
import { digestOf } from '../../formats/digest.js';
import type { History, ReplayOptions, ReplayResult } from '../history/history.js';
import type { Recording } from '../history/recording.js';
import { Input } from '../input/input.js';
import { internals } from '../internals.js';
import type { Runtime } from '../runtime.js';
import { restore } from '../saves/restoring.js';
import { SaveSlots, type Store } from '../saves/save-slots.js';
import { writeSave } from '../saves/saving.js';
import { checkBoolean, checkFinite, checkName } from '../support/checks.js';
import type { ComponentName } from '../typing/component-typing.js';
import type { MessageName, Sending, Timing } from '../typing/name-typing.js';
import type { NoFields } from '../typing/spelling.js';
import type { SequenceOptions, SequenceStep } from '../typing/sequence-typing.js';
import type { TweenStep, TweenValues, CheckedTween } from '../typing/tween-typing.js';
import type { Entity } from './entity.js';
import { GameDisplay, type DisplayDriver } from './game-display.js';
import { createMath, type GameMath } from './math.js';
import { Rng } from './rng.js';
import { expectNode, handleOf } from './node.js';
import { sendMessage } from './owner.js';
import type { CreateSceneOptions, Scene } from './scene.js';
import { createScreen, type Screen, type ScreenOptions } from './screen.js';
import type { SpawnData } from './spawner.js';
import { createSystem, type System, type SystemOptions } from './system.js';

/** What a game needs from the host: a clock, a canvas, and somewhere to keep saves. */
export interface Driver {
  start(): void;
  stop(): void;
  render(): void;
  readonly display: DisplayDriver;
  readonly history: History;
  readonly store: Store;
}

/** What a definition and each of its children may give: see docs/definitions.md. */
export interface DefinitionContents extends Pick<SpawnData, 'components' | 'properties'> {
  /** Inherited components that it does not have. */
  readonly removed?: readonly string[];
  readonly disabled?: readonly string[];
  /** Of its components. */
  readonly order?: readonly string[];
  /** By key. An inherited key changes that child, or with `null` removes it. */
  readonly children?: Readonly<Record<string, ChildDefinition | null>>;
  readonly childOrder?: readonly string[];
}

/** An entity that comes with each instance of a definition. */
export interface ChildDefinition
  extends DefinitionContents, Pick<SpawnData, 'definition' | 'name' | 'active'> {}

/** A template for entities: see docs/definitions.md. */
export interface Definition extends DefinitionContents {
  readonly parent?: string;
  readonly family?: string | readonly string[];
  readonly static?: boolean;
}

/** For our own tools. */
export let runtimeOf: (game: Game) => Runtime;
export let historyOf: (game: Game) => History;

/** One running game. Games share nothing. */
export class Game {
  readonly input: Input;
  readonly assets: Assets;
  readonly sound: Sounds;
  readonly display: GameDisplay;
  readonly slots: SaveSlots;
  readonly math: GameMath;
  readonly rng: Rng;
  readonly states: States;
  readonly ui: Interface;
  readonly settings: Settings;
  /** Of the screen, in pixels. */
  readonly size: Readonly<Point>;
  /** By name, as are `systems` and `screens`. */
  readonly scenes: ReadonlyMap<string, Scene>;
  readonly systems: ReadonlyMap<string, System>;
  readonly screens: ReadonlyMap<string, Screen>;
  readonly #runtime: Runtime;
  readonly #driver: Driver;
  #players = { bits: 0, list: [] as readonly number[] };

  /** @internal */
  constructor(runtime: Runtime, driver: Driver) {
    this.#runtime = runtime;
    this.#driver = driver;
    games.add(this);
    this.slots = new SaveSlots(runtime, driver.store);
    this.input = new Input(runtime);
    this.assets = new Assets(runtime);
    this.sound = new Sounds(runtime);
    this.display = new GameDisplay(runtime, driver.display);
    this.math = createMath(runtime);
    this.rng = new Rng(runtime, () => this.random());
    this.states = new States(runtime);
    this.settings = new Settings(runtime);
    this.ui = new Interface(runtime, this);
    if (runtime.ui) runtime.ui.playSound = this.sound.play.bind(this.sound);
    this.size = runtime.size;
    this.scenes = runtime.nodes.scenes;
    this.systems = runtime.nodes.systems;
    this.screens = runtime.nodes.screens;
  }

  /** Runs and draws in real time, until `stop`. */
  start(): void {
    this.#runtime.bridge.check();
    this.#driver.start();
  }

  /** Ends the real-time loop. `start` takes it up again. */
  stop(): void {
    this.#driver.stop();
  }

  /** Runs whole ticks, without drawing. */
  step(ticks = 1): void {
    this.#runtime.ticker.step(ticks);
  }

  /** Runs the ticks that one frame of this much wall time holds, at most five, without drawing. */
  advance(seconds: number): void {
    this.#runtime.ticker.advance(seconds);
  }

  /** Draws the current screen. With no canvas it does nothing. */
  render(): void {
    this.#runtime.bridge.check();
    this.#driver.render();
  }

  /** How many ticks have finished. */
  get tick(): number {
    return this.#runtime.core.tick();
  }

  /** Stops the game and frees all that it holds. No `onDestroy` runs. */
  destroy(): void {
    this.#runtime.bridge.end();
  }

  /** Adds a kind of component. In TypeScript, `this` in its hooks has its fields and methods. */
  defineComponent<
    Owner extends Entity | System = Entity,
    const Fields extends FieldSpecs = NoFields,
    Methods = unknown,
    Base extends string = never,
    Needs extends ComponentName = never,
    Name extends string = string,
  >(name: Name, spec?: ComponentSpec<Owner, Fields, Methods, Base, Needs, Name>): void;
  defineComponent(name: string, spec: object = {}): void {
    this.#runtime.types.define(name, spec);
  }

  /** Adds definitions, all or none. */
  define(definitions: string | Readonly<Record<string, Definition>>): void {
    this.#runtime.checkOffline('game.define');
    const isText = typeof definitions === 'string';
    const text = isText ? definitions : encode(this.#runtime, definitions, 'the definitions') || 'null';
    this.#runtime.writer.addDefinitions(text, '', isText);
    const { digests } = this.#runtime.resources;
    digests.set('game.define', digestOf(text, digests.get('game.define')));
  }

  /** Adds a file of definitions, once the assets that they name have loaded. */
  loadDefinitions(url: string | URL): Promise<void> {
    const runtime = this.#runtime;
    return runtime.pendingLoads.watch(() => loadDefinitions(runtime, runtime.resources.pathOf(url)));
  }

  /** Makes a new scene from a scene file, a map or a start file, once the assets that it names have loaded. */
  loadScene(url: string | URL, options: LoadSceneOptions = {}): Promise<Scene> {
    const runtime = this.#runtime;
    return runtime.pendingLoads.watch(() => loadScene(runtime, runtime.resources.pathOf(url), options));
  }

  /** Makes a scene with one layer and one camera, or from a loaded map. The first is shown at once; others are inactive until shown. */
  createScene(name?: string, options: CreateSceneOptions = {}): Scene {
    const runtime = this.#runtime;
    runtime.checkOptions(
      options,
      ['gravity', 'background', 'ambient', 'map', 'solid'],
      "createScene's options",
    );
    if (options.ambient !== undefined) runtime.modules.require('lighting', "createScene's ambient");
    const given = name === undefined ? '' : checkName(name, "A scene's name");
    const { map, ...rest } = options;
    for (const key of ['map', 'solid'] as const)
      if (options[key] !== undefined) runtime.modules.require('maps', `createScene's option "${key}"`);
    const path = map === undefined ? undefined : runtime.resources.pathOf(map);
    const standIn = path === undefined ? undefined : standInOf(runtime.resources.table, path);
    const added = path === undefined || standIn ? {} : describeMapScene(runtime, path, rest.solid).options;
    const settings = encode(runtime, { ...rest, ...added }, "createScene's options");
    const address =
      path === undefined
        ? runtime.writer.createScene(given, settings)
        : standIn
          ? runtime.writer.createStandIn(standIn.path, standIn.text, path, given, settings)
          : runtime.writer.createMapScene(path, given, settings);
    runtime.nodes.refreshMaps();
    const scene = runtime.nodes.known('scene', address);
    runtime.loadHooks.finishTree(handleOf(scene));
    return scene;
  }

  /** Makes a system, which runs components of its own over a set of entities. */
  createSystem<const Fields extends readonly unknown[], Names extends ComponentName = string>(
    name: string,
    options?: SystemOptions<Fields, Names>,
  ): System;
  createSystem(name: string, options: SystemOptions = {}): System {
    return createSystem(this.#runtime, name, options);
  }

  /** Makes a screen of sections, for `show`. */
  createScreen(name: string, options: ScreenOptions = {}): Screen {
    return createScreen(this.#runtime, name, options);
  }

  /** The name of the current screen: "default" while a scene is shown by itself. Setting it is `show`. */
  get currentScreen(): string {
    return this.#runtime.nodes.known('screen', this.#runtime.core.currentScreen()).name;
  }

  set currentScreen(name: string) {
    this.show(this.#runtime.nodes.named('screen', name));
  }

  /** The scene of the current screen's first section, if there is one. */
  get scene(): Scene | undefined {
    return this.#runtime.nodes.maybe('scene', this.#runtime.core.currentScene()) ?? undefined;
  }

  /** At the next commit, shows a screen or a scene: its scenes become active, and those that it replaces inactive. */
  show(target: Scene | Screen | string, options: FadeOptions = {}): void {
    const runtime = this.#runtime;
    const byName = (name: string): Scene | Screen =>
      this.screens.get(name) ??
      this.scenes.get(name) ??
      runtime.nodes.named(runtime.suggest(name, this.screens.keys()) ? 'screen' : 'scene', name);
    const node = typeof target === 'string' ? byName(target) : target;
    const { id } = expectNode(runtime, node, ['scene', 'screen'], 'What is shown');
    runtime.writer.show(id, encode(runtime, options, "show's options"));
  }

  /** How far a fade covers the screen, from 0 to 1. */
  get fade(): number {
    return this.#runtime.core.fadeOpacity(1);
  }

  /** Seconds simulated so far, which follow the time scale and stand still in a pause. */
  get time(): number {
    return this.#runtime.core.time();
  }

  /** From 0 to 100. It multiplies `dt` from the next tick on; ticks come as often as before. */
  get timeScale(): number {
    return this.#runtime.core.timeScale();
  }

  set timeScale(value: number) {
    this.#runtime.writer.writePace(JSON.stringify({ timeScale: checkFinite(value, 'timeScale') }));
  }

  /** Stops scenes and systems from the next tick on. Input, states, screens, messages and fades go on. */
  get paused(): boolean {
    return this.#runtime.core.isPaused();
  }

  set paused(value: boolean) {
    this.#runtime.writer.writePace(JSON.stringify({ paused: checkBoolean(value, 'paused') }));
  }

  /** Sends a message to everything, once. */
  after<Name extends MessageName>(
    delay: number | string,
    message: Name,
    ...options: Timing<Name, TimerOptions>
  ): Timer;
  after(delay: number | string, message: string, options?: TimerOptions): Timer {
    return new TimerSet(this.#runtime).after(delay, message, options);
  }

  /** As `after`, again and again. */
  every<Name extends MessageName>(
    interval: number | string,
    message: Name,
    ...options: Timing<Name, RepeatOptions>
  ): Timer;
  every(interval: number | string, message: string, options?: RepeatOptions): Timer {
    return new TimerSet(this.#runtime).every(interval, message, options);
  }

  /** Moves `timeScale` over time. */
  tween<
    const To extends TweenValues,
    const From extends TweenValues,
    const By extends TweenValues,
    const Steps extends readonly TweenStep[],
  >(options: CheckedTween<'Pace', To, From, By, Steps>): Timer;
  tween(options: object): Timer {
    return new TimerSet(this.#runtime).tween(options);
  }

  /** Runs steps one after another: waits, tweens, clips and messages. */
  sequence(steps: readonly SequenceStep[], options?: SequenceOptions): Timer {
    return new TimerSet(this.#runtime).sequence(steps, options);
  }

  /** The game's own oldest timer or tween with this name or message. */
  timer(name: string): Timer | undefined {
    return new TimerSet(this.#runtime).find(name);
  }

  /** Cancels the game's own timers and tweens with this name or message, or else all of them. */
  cancelTimers(name?: string): void {
    new TimerSet(this.#runtime).cancel(name);
  }

  /** Sends a message to every active entity and system. */
  send<Name extends MessageName>(message: Name, ...data: Sending<Name>): void;
  send(message: string, data?: unknown): void {
    sendMessage(this.#runtime, 0, message, data);
  }

  /** The numbers of the players who are in play, from 1. */
  get players(): readonly number[] {
    const bits = this.#runtime.core.playersInPlay();
    if (bits !== this.#players.bits) {
      const numbers = Array.from({ length: maxPlayers }, (_, index) => index + 1);
      this.#players = { bits, list: Object.freeze(numbers.filter((number) => (bits >> number) & 1)) };
    }
    return this.#players.list;
  }

  /** Whether it is being played online. That is the same for all players, so a hook may ask. */
  get online(): boolean {
    return this.#runtime.core.isOnline();
  }

  /** Online, the player whose view this machine shows; otherwise null. It is for drawing, so a hook cannot ask. */
  get viewer(): number | null {
    this.#refuseInTick('viewer', 'Each machine has another, so use it only for drawing.');
    return this.#runtime.online?.viewer ?? null;
  }

  /** Sends everything the message `command`, as the local player's input. Online, it is the page's way into the game. */
  command(name: string, data?: unknown): void {
    const runtime = this.#runtime;
    this.#refuseInTick('command()', 'It stands for the player. Use game.send.');
    checkName(name, "A command's name");
    if (runtime.online)
      runtime.online.send('command', encode(runtime, [name, data ?? null], `the command "${name}"`));
    else sendMessage(runtime, 0, 'command', { player: 1, name, data: data ?? null });
  }

  #refuseInTick(member: string, advice: string): void {
    if (this.#runtime.journal.isInside)
      throw new EngineError('INVALID_OPERATION', `A hook cannot use game.${member} in a tick. ${advice}`);
  }

  /** As an option of `createGame`, it gives the same run again. */
  get seed(): number | string {
    this.#runtime.hasUsedChance = true;
    return this.#runtime.seed;
  }

  /** The next of the seeded numbers: at least 0 and below 1. Drawing may not take one. */
  random(): number {
    this.#runtime.hasUsedChance = true;
    return this.#runtime.writer.random();
  }

  /** A digest of the whole simulation, as 16 hex digits. Equal runs give equal hashes, in a page and in Node. */
  hash(): string {
    return this.#runtime.core.hash();
  }

  /** The whole state as JSON text, which `restore` takes in this or a later release of the game. */
  save(): string {
    return writeSave(this.#runtime);
  }

  /** Replaces the state, once the assets that the save names have loaded. No hook runs. A refusal changes nothing. */
  async restore(text: string): Promise<void> {
    return restore(this.#runtime, text);
  }

  /** The run so far, as plain JSON. It needs the option `record`, unless it is an online match. */
  recording(): Recording {
    return this.#driver.history.recording();
  }

  /** Runs a recording from the start, with its seed, and throws at the first tick that differs. */
  async replay(recording: Recording | string, options: ReplayOptions = {}): Promise<ReplayResult> {
    return this.#driver.history.replay(recording, options);
  }

  /** Goes back or forth to a recorded tick. Later ticks follow the recording until there is new input. */
  async seek(tick: number): Promise<void> {
    return this.#driver.history.seek(tick);
  }

  /** The ticks that `seek` can reach, and the bytes that its checkpoints take; null without `record`. */
  get timeline(): { readonly start: number; readonly end: number; readonly memory: number } | null {
    return this.#driver.history.timeline;
  }

  static {
    runtimeOf = (game) => game.#runtime;
    historyOf = (game) => game.#driver.history;
    // For tools that are bundled apart from the engine: see web/tooling/runtime-access.ts.
    Object.defineProperty(this, Symbol.for('orrery2d.runtimeOf'), { value: runtimeOf });
    Object.defineProperty(this, Symbol.for('orrery2d.internals'), { value: { ...internals, historyOf } });
  }
}
