import { describe } from 'node:test';
import { testRooms, testSharing } from './room-cases.js';
import { openWorld } from './worlds.js';

describe('one relay', () => testRooms(openWorld));

describe('two relays that share memory', () => {
  const open = (t, options) => openWorld(t, Array.isArray(options) ? options : [options, options]);
  testRooms(open);
  testSharing(open);
});
