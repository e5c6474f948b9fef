import assert from 'node:assert/strict';
import platformer from '../../../scenes/platformer/game.js';
import { open } from '../games.js';

/** The way through each level: hold Right, make a full jump at each x, and ride each platform from the x given. */
const routes = {
  meadow: [296, 385, 510, 618, 800, 880, 968, 1085, 1175, ['Raft', 1470], 1676, 1715],
  ruins: [180, 275, 355, 535, ['Lift', 605], 735, 830, 990, 1070, 1140, 1235],
};

/** Plays the platformer in Node, and logs each key and step so that a page can be given the same. */
export class Player {
  /** Each is `['down', code]`, `['up', code]` or `['step', ticks]`. */
  log = [];
  /** The codes to press in place of keys. */
  codes = {};

  static async create(t, options) {
    const game = await open(t, { ...platformer, ...options });
    return Object.assign(new Player(), { game });
  }

  get hero() {
    return this.game.scene.find('Hero');
  }

  get progress() {
    return this.game.systems.get('Progress').get('Progress');
  }

  down(code) {
    this.game.input.press(this.codes[code] ?? code);
    this.log.push(['down', code]);
  }

  up(code) {
    this.game.input.release(this.codes[code] ?? code);
    this.log.push(['up', code]);
  }

  step(ticks = 1) {
    this.game.step(ticks);
    const last = this.log.at(-1);
    if (last?.[0] === 'step') last[1] += ticks;
    else this.log.push(['step', ticks]);
  }

  hold(code, ticks) {
    this.down(code);
    this.step(ticks);
    this.up(code);
  }

  until(isDone) {
    for (let ticks = 0; !isDone(); ticks++) {
      assert.ok(ticks < 600, `Stuck on "${this.game.currentScreen}", waiting for ${isDone}`);
      this.step();
    }
  }

  /** Waits for a screen, and for it to fade in. */
  reach(screen) {
    this.until(() => this.game.currentScreen === screen);
    this.step(30);
  }

  start() {
    this.hold('Enter', 1);
    this.reach('meadow');
  }

  /** Waits for a platform, boards it, and stands until it is at its far end. */
  ride(platform) {
    const route = platform.get('Waypoints');
    this.up('ArrowRight');
    this.until(() => route.next === 1 && route.waitLeft > 0.6);
    this.down('ArrowRight');
    this.until(() => this.hero.position.x >= platform.position.x - 8);
    this.up('ArrowRight');
    this.until(() => route.next === 0);
    this.down('ArrowRight');
  }

  finishLevel() {
    const { hero } = this;
    this.down('ArrowRight');
    for (const move of routes[this.game.currentScreen]) {
      const [platform, x] = Array.isArray(move) ? move : [undefined, move];
      this.until(() => hero.position.x >= x && (!platform || hero.get('Character').grounded));
      if (platform) this.ride(this.game.scene.find(platform));
      else this.hold('Space', 22);
    }
    this.until(() => this.progress.next);
    this.up('ArrowRight');
    this.reach(this.progress.next);
  }

  playThrough() {
    this.start();
    this.finishLevel();
    this.finishLevel();
  }
}
