import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../../support/scratch.js';
import { importScript } from '../../support/scripts.js';

const { onSourceChange } = await importScript('server/rebuild.ts');

test('a source that changes during a build gets another build, after that one', async (t) => {
  const folder = scratchFolder(t, { 'a/one.cpp': '', 'two.ts': '' });
  const builds = new EventEmitter();
  const log = [];
  t.after(
    await onSourceChange([folder], async () => {
      log.push(`start ${readFileSync(join(folder, 'two.ts'), 'utf8')}`);
      if (log.length === 1) writeFileSync(join(folder, 'two.ts'), 'edited');
      await new Promise((resolve) => setTimeout(resolve, 300));
      builds.emit(`after ${log.push('end')}`);
    }),
  );
  writeFileSync(join(folder, 'a/one.cpp'), 'edited');
  await once(builds, 'after 4');
  assert.deepEqual(log.slice(0, 4), ['start ', 'end', 'start edited', 'end']);
});
