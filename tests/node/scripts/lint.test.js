import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importScript } from '../../support/scripts.js';

const { findNamesakes, findViolations } = await importScript('lint/dependencies.ts');
const { planBatches, splitBatch } = await importScript('lint/clang-tidy.ts');

const allowed = [
  ['src/render/a.cpp', '#include "render/b.h"\n#include "base/c.h"\n#include <vector>'],
  ['src/bindings/a.cpp', '#include <emscripten/bind.h>\n#include "particles/b.h"'],
  ['src/physics/a.cpp', '#include <box2d/box2d.h>'],
  ['src/content/maps/a.cpp', '#include <pugixml.hpp>\n#include <rapidjson/reader.h>'],
  ['src/base/a.cpp', '// #include "world/b.h"'],
  ['web/index.ts', "export * from './runtime/a.js'; export * from './host/b.js';"],
  ['web/host/a.ts', "import { b } from '../bridge/b.js';"],
  ['web/bridge/a.ts', "import createModule from '#glue';"],
  ['web/testing/a.ts', "import { createGame } from 'orrery2d';"],
];

const forbidden = [
  ['src/base/a.h', '#include "world/b.h"', 'base may not use world'],
  ['src/physics/a.cpp', '#  include <render/b.h>', 'physics may not use render'],
  ['src/render/a.cpp', '#include "../raster/b.h"', 'render may not use raster'],
  ['src/scene/a.cpp', '#include "base/../engine/b.h"', 'scene may not use engine'],
  ['src/engine/a.cpp', '#include <box2d/box2d.h>', 'only src/physics may use Box2D'],
  ['src/schema/a.cpp', '#include "rapidjson/document.h"', 'only src/content may use RapidJSON'],
  ['src/engine/a.cpp', '#include <pugixml.hpp>', 'only src/content may use pugixml'],
  ['src/engine/a.cpp', '#include <emscripten.h>', 'only src/bindings may use Emscripten'],
  ['web/runtime/a.ts', "import type { B } from '../host/b.js';", 'runtime may not use host'],
  ['web/canvas/a.ts', "export * from '../runtime/b.js';", 'canvas may not use runtime'],
  ['web/bridge/a.ts', "await import('../canvas/b.js');", 'bridge may not use canvas'],
  ['web/host/a.ts', "import 'orrery2d';", 'host may not use index'],
  ['web/index.ts', "export * from './tooling/b.js';", 'index may not use tooling'],
  ['web/host/a.ts', "import '../../scripts/b.js';", 'host may not use files outside web/'],
  ['web/runtime/a.ts', "import createModule from '#glue';", 'only web/bridge may use the wasm glue'],
];

test('a module may use itself, what its row lists, and what those use', () => {
  for (const [file, text] of allowed) assert.deepEqual(findViolations(file, text), [], file);
});

test('any other include or import is reported with its line and the rule', () => {
  for (const [file, text, rule] of forbidden) {
    const name = /["'<](.*)["'>]/.exec(text)[1];
    assert.deepEqual(findViolations(file, `// A comment.\n\n${text}`), [`${file}:3: "${name}": ${rule}`]);
  }
});

test('a folder that is not in the table is reported', () => {
  assert.deepEqual(findViolations('src/misc/a.h', ''), [
    'src/misc/a.h: scripts/modules.json has no module "misc"',
  ]);
});

test('a clang-tidy batch is split only when it does not compile', () => {
  const batch = ['a.cpp', 'b.cpp', 'c.cpp', 'd.cpp'];
  const error = (file) => `/project/${file}:1:1: error: redefinition [clang-diagnostic-error]`;
  assert.deepEqual(splitBatch(batch, '/project/b.cpp:1:1: error: use nullptr [modernize-use-nullptr]'), []);
  assert.deepEqual(splitBatch(batch, error('b.cpp')), [['a.cpp', 'c.cpp', 'd.cpp'], ['b.cpp']]);
  assert.deepEqual(splitBatch(batch, error('other.h')), [batch.slice(0, 2), batch.slice(2)]);
  assert.deepEqual(splitBatch(['b.cpp'], error('b.cpp')), []);
});

test('files with the same private name go in different batches, and a header with whatever includes it', () => {
  const unnamed = (line) => `#include "base/a.h"\nnamespace {\n${line}\n}  // namespace\n`;
  const texts = {
    'src/base/a.h': '',
    'src/base/lone.h': '',
    'src/base/a.cpp': unnamed('int half(int n) {'),
    'src/base/b.cpp': unnamed('constexpr double half = 0.5;'),
    'src/base/c.cpp': unnamed('struct Third {'),
  };
  assert.deepEqual(
    planBatches(Object.keys(texts), (file) => texts[file]),
    [['src/base/lone.h', 'src/base/a.cpp', 'src/base/c.cpp'], ['src/base/b.cpp']],
  );
});

test('two headers may not define a type of the same name in one namespace', () => {
  const headers = new Map([
    ['a.h', 'namespace orrery {\nstruct Hit {\n};\nstruct Other;\n}'],
    ['b.h', 'namespace orrery::tiled {\nstruct Hit {\n};\n}'],
    ['c.h', 'namespace orrery {\nclass Hit final : public Other {\n};\nstruct Other {\n};\n}'],
  ]);
  assert.deepEqual(findNamesakes(headers), ['c.h: a.h has a type Hit too']);
});
