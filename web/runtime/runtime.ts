import type { Bridge } from '../bridge/bridge.js';
import { EngineError, invalid } from '../bridge/errors.js';
import type { Heap } from '../bridge/heap.js';
import { Caches } from './caches.js';
import { Changes } from './changes.js';
import { ComponentTypes } from './components/component-types.js';
import { Faults, type FaultPolicy } from './ticks/faults.js';
import { Journal } from './history/journal.js';
import { ScreenCode } from './history/screen-code.js';
import { Hooks } from './ticks/hooks.js';
import { Identities } from './identity/identities.js';
import { InputFeed } from './input/feed.js';
import { LoadHooks } from './components/load-hooks.js';
import { LoadQueue } from './assets/load-queue.js';
import { Nodes } from './objects/nodes.js';
import type { Platform } from './platform.js';
import { installPlugins } from './plugins.js';
import { SpawnTemplates } from './objects/spawn-templates.js';
import { Resources } from './assets/resources.js';
import { PendingLoads } from './saves/pending-loads.js';
import { PlayLoads } from './saves/play-loads.js';
import type { SoundOutput } from '../modules/sound/sound-output.js';
import { Ticker } from './ticks/ticker.js';
import { encode } from './components/values.js';
import type { Point } from './components/vector.js';

export interface RuntimeOptions extends FaultPolicy {
  readonly size: unknown;
  readonly tickRate: unknown;
  readonly seed: unknown;
  readonly platform: Platform;
}

/** What the objects of one game share. Authors never see it. */
export class Runtime {
  readonly bridge: Bridge;
  readonly core: Bridge['core'];
  readonly heap: Heap;
  readonly size: Readonly<Point>;
  readonly tickRate: number;
  seed: number | string;
  /** How often the game has jumped to another state. */
  rewinds = 0;
  readonly caches = new Caches(this);
  readonly journal: Journal;
  readonly identities = new Identities(this);
  readonly pendingLoads = new PendingLoads(this);
  readonly playLoads = new PlayLoads(this);
  /** Set once the game's code has read its seed or drawn a random number: what it makes from then on may be unique. */
  hasUsedChance = false;
  readonly screenCode = new ScreenCode();
  readonly nodes: Nodes;
  readonly types: ComponentTypes;
  readonly faults: Faults;
  readonly hooks: Hooks;
  readonly loadHooks = new LoadHooks(this);
  readonly changes = new Changes(this);
  readonly ticker: Ticker;
  readonly resources: Resources;
  readonly loads: LoadQueue;
  readonly spawnTemplates: SpawnTemplates;
  readonly inputFeed: InputFeed;
  /** Here for the editor, which is bundled apart from the engine. */
  readonly installPlugins = installPlugins;
  /** None for a headless game. */
  soundOutput: SoundOutput | undefined;
  /** Called once the game has jumped to another state: addresses and all else read from the core are stale. */
  readonly onRewound = new Set<() => void>();
  /** Called before set-up runs again. Each forgets what set-up told it, and gives the way to undo that. */
  readonly onRestart = new Set<() => () => void>();
  /** True while ticks are run again, or run ahead, to reach another. Effects are not played meanwhile. */
  isSeeking = false;

  constructor(bridge: Bridge, options: RuntimeOptions) {
    this.bridge = bridge;
    this.core = bridge.core;
    this.heap = bridge.heap;
    const { size, tickRate, seed } = options;
    const opened = this.core.openGame(encode(this, { size, tickRate, seed }, "createGame's options"));
    const settings = JSON.parse(opened) as { size: [number, number]; tickRate: number };
    this.size = Object.freeze({ x: settings.size[0], y: settings.size[1] });
    this.tickRate = settings.tickRate;
    this.seed = seed as number | string;
    this.journal = new Journal(this);
    this.nodes = new Nodes(this);
    this.types = new ComponentTypes(this);
    this.faults = new Faults(this, options);
    this.hooks = new Hooks(this);
    this.ticker = new Ticker(this);
    this.resources = new Resources(this, options.platform);
    this.loads = new LoadQueue(this.resources);
    this.spawnTemplates = new SpawnTemplates(this);
    this.inputFeed = new InputFeed(this);
  }

  /** The core, for a call that changes the simulation. */
  get writer(): Bridge['core'] {
    if (this.heap.readOnly) {
      throw new EngineError(
        'READ_ONLY',
        'The world cannot change while it is being drawn, or in beforeLoad. Make the change in update, or keep it in this.local.',
      );
    }
    this.heap.onWrite?.();
    return this.journal.core;
  }

  /** ` Did you mean "x"?`, or nothing. */
  suggest(name: string, candidates: Iterable<string>): string {
    return this.core.suggest(name, [...candidates].join('\n'));
  }

  /** Refuses options that are not an object, or that have a key which would be silently ignored. */
  checkOptions(options: unknown, known: readonly string[], subject: string): void {
    if (typeof options !== 'object' || options === null || Array.isArray(options)) {
      throw invalid(subject, 'an object', options);
    }
    const unknown = Object.keys(options).find((key) => !known.includes(key));
    if (unknown === undefined) return;
    const advice = this.suggest(unknown, known) || ` It takes ${known.join(', ')}.`;
    throw new EngineError('UNKNOWN_KEY', `${subject} has the unknown key "${unknown}".${advice}`);
  }
}
