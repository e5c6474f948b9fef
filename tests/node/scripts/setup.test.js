import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { scratchFolder } from '../../support/scratch.js';
import { importScript } from '../../support/scripts.js';

const { ensureEmscripten, isSuitable } = await importScript('toolchain/emscripten.ts');
const { ensureLibrary } = await importScript('toolchain/libraries.ts');
const { download } = await importScript('toolchain/download.ts');
const { ensureChromium } = await importScript('browser/chromium.ts');
const { which } = await importScript('support/process.ts');

const skip = process.platform === 'win32' && 'the stand-in programs are shell scripts';
const banner = (version) =>
  `emcc (Emscripten gcc/clang-like replacement + linker emulating GNU ld) ${version} (0a1b)`;

/** A machine with an empty toolchain folder, whose PATH holds only file tools and the given shell scripts. */
function fakeMachine(t, programs = {}) {
  const scripts = Object.entries(programs).map(([name, body]) => [`bin/${name}`, `#!/bin/sh\n${body}\n`]);
  const folder = scratchFolder(t, { 'bin/.keep': '', ...Object.fromEntries(scripts) });
  for (const tool of ['tar', 'gzip', 'mkdir', 'cp']) symlinkSync(which(tool), join(folder, 'bin', tool));
  const before = process.env;
  const toolchain = join(folder, 'toolchain');
  process.env = { PATH: join(folder, 'bin'), ORRERY_TOOLCHAIN: toolchain, LOG: join(folder, 'log') };
  t.after(() => (process.env = before));
  t.mock.method(console, 'log', () => {});
  return { folder, toolchain, log: () => readFileSync(join(folder, 'log'), 'utf8').trim().split('\n') };
}

async function listen(t, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/demo.tar.gz`;
}

/** A library whose makers are a server on loopback. */
async function demoLibrary(t) {
  const folder = scratchFolder(t, { 'demo-1/include/demo.h': 'header' });
  execFileSync('tar', ['-czf', 'demo.tar.gz', 'demo-1'], { cwd: folder });
  const archive = join(folder, 'demo.tar.gz');
  const bytes = readFileSync(archive);
  const makers = t.mock.fn((_, response) => response.end(bytes));
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return { archive, makers, library: { name: 'demo', version: '1', url: await listen(t, makers), sha256 } };
}

const headerIn = (folder) => readFileSync(join(folder, 'include/demo.h'), 'utf8');

describe('Emscripten', { skip }, () => {
  test('only the pinned release and later ones of its major version are suitable', () => {
    const versions = ['3.1.74', '4.0.8', '4.0.9', '4.0.10-git', '4.1.0', '5.0.0'];
    const suitable = versions.filter((version) => isSuitable(banner(version)));
    assert.deepEqual(suitable, ['4.0.9', '4.0.10-git', '4.1.0']);
  });

  test('a suitable emcc on PATH is used, and nothing is installed', async (t) => {
    const programs = {
      emcc: `echo '${banner('4.0.12')}'`,
      'em-config': 'echo /opt/em',
      conda: 'echo > "$LOG"',
    };
    const { folder } = fakeMachine(t, programs);
    assert.equal((await ensureEmscripten()).home, '/opt/em');
    assert.ok(!existsSync(join(folder, 'log')));
  });

  test('an old emcc gives way to an environment made from conda-forge alone', async (t) => {
    const mamba = 'echo "$@" >> "$LOG"; mkdir -p "$4/bin"';
    const { toolchain, log } = fakeMachine(t, { emcc: `echo '${banner('3.1.6')}'`, mamba });
    const prefix = join(toolchain, 'emscripten-4.0.9');
    assert.equal((await ensureEmscripten()).home, join(prefix, 'lib/emscripten-4.0.9'));
    assert.deepEqual(log(), [
      `create -y -p ${prefix} --override-channels -c conda-forge emscripten=4.0.9 cmake ninja`,
    ]);
  });

  test('when conda fails emsdk serves, and later runs try neither again', async (t) => {
    const { toolchain, log } = fakeMachine(t, {
      conda: 'echo conda >> "$LOG"; exit 1',
      git: '[ "$1" = clone ] || exit 0; mkdir "$6"; cp "$PATH/fake-emsdk" "$6/emsdk"',
      'fake-emsdk': 'echo emsdk "$@" >> "$LOG"',
    });
    await ensureEmscripten();
    assert.equal((await ensureEmscripten()).home, join(toolchain, 'emsdk-4.0.9/upstream/emscripten'));
    assert.deepEqual(log(), ['conda', 'emsdk install 4.0.9', 'emsdk activate 4.0.9']);
  });

  test('when nothing works the message gives every reason, and what to install', async (t) => {
    fakeMachine(t);
    const reasons =
      /emcc on PATH: there is none\n.*conda is on PATH\n.*git is not on PATH\nInstall micromamba/;
    await assert.rejects(ensureEmscripten(), reasons);
  });
});

describe('a library', { skip }, () => {
  test('comes from its makers once, even when two set-ups run together', async (t) => {
    const { library, makers } = await demoLibrary(t);
    fakeMachine(t);
    const row = { ...library, debian: 'demo', condaHeaders: 'include' };
    const folders = await Promise.all([ensureLibrary(row), ensureLibrary(row)]);
    assert.deepEqual(folders.map(headerIn), ['header', 'header']);
    assert.equal(makers.mock.callCount(), 1);
  });

  test('comes from Debian where apt is there', async (t) => {
    const { library, makers, archive } = await demoLibrary(t);
    fakeMachine(t, { 'apt-get': `case "$*" in *download-only*) cp '${archive}' demo_1.orig.tar.gz;; esac` });
    assert.equal(headerIn(await ensureLibrary({ ...library, debian: 'demo' })), 'header');
    assert.equal(makers.mock.callCount(), 0);
  });

  test('comes from its makers when Debian has another version', async (t) => {
    const { library } = await demoLibrary(t);
    fakeMachine(t, { 'apt-get': 'case "$*" in *download-only*) echo other > demo_2.orig.tar.gz;; esac' });
    assert.equal(headerIn(await ensureLibrary({ ...library, debian: 'demo' })), 'header');
  });

  test('with the wrong hash is not unpacked, and can be supplied by hand', async (t) => {
    const { library, archive } = await demoLibrary(t);
    const { toolchain } = fakeMachine(t);
    const row = { ...library, url: await listen(t, (_, response) => response.end('something else')) };
    await assert.rejects(
      ensureLibrary(row),
      /the SHA-256 is \w{64}, not \w{64}\nDownload .* save it as .*demo-1.tar.gz/,
    );
    assert.ok(!existsSync(join(toolchain, 'demo-1')));
    writeFileSync(join(toolchain, 'demo-1.tar.gz'), readFileSync(archive));
    assert.equal(headerIn(await ensureLibrary(row)), 'header');
  });

  test('left half installed is installed afresh', async (t) => {
    const { library } = await demoLibrary(t);
    const leftover = join(fakeMachine(t).toolchain, 'demo-1/partial');
    mkdirSync(leftover, { recursive: true });
    assert.equal(headerIn(await ensureLibrary(library)), 'header');
    assert.ok(!existsSync(leftover));
  });

  test('whose host is silent or lacks it fails with the reason', async (t) => {
    const file = join(scratchFolder(t), 'archive');
    await assert.rejects(download(await listen(t, () => {}), file, 50), { message: 'no answer in 0.05 s' });
    const missing = await listen(t, (_, response) => response.writeHead(404).end());
    await assert.rejects(download(missing, file), { message: 'status 404' });
  });
});

describe('the browser', { skip }, () => {
  test('is the one in ORRERY_BROWSER, else the one on PATH', async (t) => {
    const { folder } = fakeMachine(t, { chromium: '', other: '' });
    assert.equal(await ensureChromium(), join(folder, 'bin/chromium'));
    process.env.ORRERY_BROWSER = 'other';
    assert.equal(await ensureChromium(), join(folder, 'bin/other'));
    process.env.ORRERY_BROWSER = 'absent';
    await assert.rejects(ensureChromium(), /ORRERY_BROWSER is "absent", which is not a program/);
  });
});

describe('the bootstrap', { skip }, () => {
  const lock = (packages) => JSON.stringify({ packages });
  const wanted = {
    '': {},
    'node_modules/a': { version: '2' },
    'node_modules/b': { version: '1', optional: true },
  };

  function installs(t, files, prepare = () => {}) {
    const folder = scratchFolder(t, {
      'package.json': '{ "type": "module" }',
      'package-lock.json': lock(wanted),
      'scripts/run.js': readFileSync(new URL('../../../scripts/run.js', import.meta.url), 'utf8'),
      'bin/npm': '#!/bin/sh\necho > ran',
      ...files,
    });
    prepare(folder);
    spawnSync(process.execPath, ['scripts/run.js'], { cwd: folder, env: { PATH: join(folder, 'bin') } });
    return existsSync(join(folder, 'ran'));
  }

  test('runs npm only when packages are missing or stale', (t) => {
    const having = (version) => ({
      'node_modules/.package-lock.json': lock({ 'node_modules/a': { version } }),
    });
    assert.equal(installs(t, {}), true);
    assert.equal(installs(t, having('1')), true);
    assert.equal(installs(t, having('2')), false);
  });

  test('leaves a linked node_modules alone', (t) => {
    const link = (folder) => symlinkSync(join(folder, 'bin'), join(folder, 'node_modules'));
    assert.equal(installs(t, {}, link), false);
  });
});
