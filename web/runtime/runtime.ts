import type { Bridge } from '../bridge/bridge.js';
import { drawFade } from '../modules/flow/fades.js';
import { linkedSceneType, linkedSceneTypeName } from '../modules/flow/linked-scenes.js';
import { StateHooks } from '../modules/flow/states.js';
import { levelType, levelTypeName } from '../modules/maps/ldtk-levels.js';
import { mapType, tilesetType } from '../modules/maps/maps.js';
import { worldType, worldTypeName } from '../modules/maps/worlds.js';
import { currentContact } from '../modules/physics/contact.js';
import { audioSpriteType } from '../modules/sound/audio-sprites.js';
import { soundType } from '../modules/sound/sound-files.js';
import type { SoundOutput } from '../modules/sound/sound-output.js';
import { bitmapFontType } from '../modules/text/bitmap-fonts.js';
import { InterfaceLink } from '../modules/ui/link.js';
import { answer } from './answers.js';
import { atlasType } from './assets/atlases.js';
import { LoadQueue } from './assets/load-queue.js';
import { coreTypes } from './assets/resource-types.js';
import { Resources } from './assets/resources.js';
import { Caches } from './caches.js';
import { ComponentTypes } from './components/component-types.js';
import { LoadHooks } from './components/load-hooks.js';
import { encode } from './components/values.js';
import type { Point } from './components/vector.js';
import { Journal } from './history/journal.js';
import { ScreenCode } from './history/screen-code.js';
import { Identities } from './identity/identities.js';
import { InputFeed } from './input/feed.js';
import { Changes } from './nodes/changes.js';
import { Nodes } from './nodes/nodes.js';
import { SpawnTemplates } from './nodes/spawn-templates.js';
import { Camera } from './objects/camera.js';
import { Entity } from './objects/entity.js';
import { Layer } from './objects/layer.js';
import type { Kinds } from './objects/node.js';
import { Scene } from './objects/scene.js';
import { Screen, Section } from './objects/screen.js';
import { System } from './objects/system.js';
import type { Platform, Player } from './platform.js';
import { installPlugins } from './plugins.js';
import { PendingLoads } from './saves/pending-loads.js';
import { PlayLoads } from './saves/play-loads.js';
import { Session } from './session.js';
import { Faults, type FaultPolicy } from './ticks/faults.js';
import { Hooks } from './ticks/hooks.js';
import { Ticker } from './ticks/ticker.js';

export interface RuntimeOptions extends FaultPolicy {
  readonly size: unknown;
  readonly tickRate: unknown;
  readonly seed: unknown;
  readonly modules: unknown;
  readonly platform: Platform;
  readonly player: Player;
  /** Each module reads its own. */
  readonly ofModules: Readonly<Record<string, unknown>>;
}

const nodeClasses = {
  entity: Entity,
  scene: Scene,
  layer: Layer,
  camera: Camera,
  system: System,
  screen: Screen,
  section: Section,
};

/** Puts together the parts of one game. It is the only place that knows them all, and authors never see it. */
export class Runtime extends Session {
  readonly size: Readonly<Point>;
  readonly tickRate: number;
  seed: number | string;
  readonly caches = new Caches(this);
  readonly journal: Journal;
  readonly identities = new Identities(this);
  readonly pendingLoads: PendingLoads = new PendingLoads(this);
  readonly playLoads = new PlayLoads(this);
  /** Set once the game's code has read its seed or a random number. Another run may then make other things. */
  hasUsedChance = false;
  readonly screenCode = new ScreenCode();
  readonly nodes: Nodes<Kinds>;
  readonly types: ComponentTypes;
  readonly faults: Faults;
  readonly hooks: Hooks;
  readonly stateHooks: StateHooks = new StateHooks(this);
  readonly loadHooks = new LoadHooks(this);
  readonly changes = new Changes(this);
  readonly ticker: Ticker;
  readonly resources: Resources;
  readonly loads: LoadQueue;
  readonly spawnTemplates: SpawnTemplates;
  readonly inputFeed: InputFeed;
  readonly player: Player;
  /** None without the module ui. */
  readonly ui: InterfaceLink | undefined;
  /** Here for the editor, which is bundled apart from the engine. */
  readonly installPlugins = installPlugins;
  /** What the core was opened with, besides the size, the tick rate and the seed. */
  readonly moduleSettings: object;
  /** Restores the game's own state. `History` provides it, since that takes every part of the runtime. */
  resave: () => void = () => undefined;
  /** Begins the load that a `SceneLink` asks for. `History` provides this too. */
  followLink: () => void = () => undefined;
  /** The latest such load. It never rejects. */
  linkedLoad: Promise<void> | undefined;
  /** Hot reload follows the files of those scenes. */
  onLinkedScene: ((scene: Scene, path: string) => void) | undefined;
  /** None for a headless game. */
  soundOutput: SoundOutput | undefined;

  constructor(bridge: Bridge, options: RuntimeOptions) {
    super(bridge, options.modules);
    const { size, tickRate, seed } = options;
    const names = JSON.parse(this.core.moduleOptions()) as string[];
    const ofModules = Object.fromEntries(names.map((name) => [name, options.ofModules[name]]));
    this.moduleSettings = { ...ofModules, absent: this.modules.absent };
    const given = { ...this.moduleSettings, size, tickRate, seed };
    const opened = this.core.openGame(encode(this, given, "createGame's options"));
    const settings = JSON.parse(opened) as { size: [number, number]; tickRate: number };
    this.size = Object.freeze({ x: settings.size[0], y: settings.size[1] });
    this.tickRate = settings.tickRate;
    this.seed = seed as number | string;
    this.journal = new Journal(this);
    this.nodes = new Nodes<Kinds>(this, nodeClasses);
    this.types = new ComponentTypes(this);
    this.faults = new Faults(this, options);
    this.hooks = new Hooks(this, {
      currentContact: () => currentContact(this),
      overlays: [(context) => this.stateHooks.draw(context), (context) => drawFade(this, context)],
    });
    this.ticker = new Ticker(this);
    this.resources = new Resources(this, options.platform, {
      ...coreTypes,
      bitmapFont: bitmapFontType,
      sound: soundType,
      audioSprite: audioSpriteType,
      atlas: atlasType,
      map: mapType,
      [levelTypeName]: levelType,
      [worldTypeName]: worldType,
      tileset: tilesetType,
      [linkedSceneTypeName]: linkedSceneType,
    });
    this.loads = new LoadQueue(this.resources);
    this.spawnTemplates = new SpawnTemplates(this);
    this.player = options.player;
    bridge.answer = answer.bind(undefined, this);
    this.ui = this.modules.has('ui') ? new InterfaceLink(this) : undefined;
    this.inputFeed = new InputFeed(this);
  }
}
