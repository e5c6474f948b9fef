import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importScript } from '../../support/scripts.js';

const { findNamesakes, findViolations } = await importScript('lint/dependencies.ts');
const { planBatches, splitBatch } = await importScript('lint/clang-tidy.ts');

const allowed = [
  ['src/core/render/a.cpp', '#include "core/render/b.h"\n#include "core/base/c.h"\n#include <vector>'],
  ['src/bindings/a.cpp', '#include <emscripten/bind.h>\n#include "core/engine/b.h"'],
  ['src/modules/physics/a.cpp', '#include <box2d/box2d.h>'],
  ['src/core/content/maps/a.cpp', '#include <rapidjson/reader.h>'],
  ['src/formats/xml/a.cpp', '#include <pugixml.hpp>'],
  ['src/core/base/a.cpp', '// #include "core/world/b.h"'],
  ['web/index.ts', "export * from './runtime/a.js'; export * from './host/b.js';"],
  ['web/host/a.ts', "import { b } from '../bridge/b.js';"],
  ['web/bridge/a.ts', "import createModule from '#glue';"],
  ['web/testing/a.ts', "import { createGame } from 'orrery2d';"],
];

const forbidden = [
  ['src/core/base/a.h', '#include "core/world/b.h"', 'core/base may not use core/world'],
  ['src/modules/physics/a.cpp', '#  include <modules/flow/b.h>', 'modules/physics may not use modules/flow'],
  ['src/core/engine/a.cpp', '#include "modules/physics/b.h"', 'core/engine may not use modules/physics'],
  ['src/core/render/a.cpp', '#include "../raster/b.h"', 'core/render may not use core/raster'],
  ['src/core/scene/a.cpp', '#include "core/base/../engine/b.h"', 'core/scene may not use core/engine'],
  ['src/core/engine/a.cpp', '#include <box2d/box2d.h>', 'only src/modules/physics may use Box2D'],
  ['src/core/schema/a.cpp', '#include "rapidjson/document.h"', 'only src/core/content may use RapidJSON'],
  ['src/core/engine/a.cpp', '#include <pugixml.hpp>', 'only src/formats/xml may use pugixml'],
  ['src/core/engine/a.cpp', '#include <emscripten.h>', 'only src/bindings may use Emscripten'],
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
  const unnamed = (line) => `#include "core/base/a.h"\nnamespace {\n${line}\n}  // namespace\n`;
  const texts = {
    'src/core/base/a.h': '',
    'src/core/base/lone.h': '',
    'src/core/base/a.cpp': unnamed('int half(int n) {'),
    'src/core/base/b.cpp': unnamed('constexpr double half = 0.5;'),
    'src/core/base/c.cpp': unnamed('struct Third {'),
  };
  assert.deepEqual(
    planBatches(Object.keys(texts), (file) => texts[file]),
    [['src/core/base/lone.h', 'src/core/base/a.cpp', 'src/core/base/c.cpp'], ['src/core/base/b.cpp']],
  );
});

test("a file's private name keeps it apart from any file that gets that name from a header", () => {
  const texts = {
    'src/inner.h': 'struct Matrix {',
    'src/outer.h': '#include "inner.h"',
    'src/a.cpp': 'namespace {\nusing Matrix = int;\n}  // namespace',
    'src/b.cpp': '#include "outer.h"',
    'src/c.cpp': '',
  };
  const plan = (files) => planBatches(files, (file) => texts[file]).map((batch) => batch.join(' '));
  assert.deepEqual(plan(Object.keys(texts)), ['src/a.cpp src/c.cpp', 'src/b.cpp']);
  assert.deepEqual(plan(Object.keys(texts).reverse()), ['src/c.cpp src/b.cpp', 'src/a.cpp']);
});

test('two headers may not define a type of the same name in one namespace', () => {
  const headers = new Map([
    ['a.h', 'namespace orrery {\nstruct Hit {\n};\nstruct Other;\n}'],
    ['b.h', 'namespace orrery::tiled {\nstruct Hit {\n};\n}'],
    ['c.h', 'namespace orrery {\nclass Hit final : public Other {\n};\nstruct Other {\n};\n}'],
  ]);
  assert.deepEqual(findNamesakes(headers), ['c.h: a.h has a type Hit too']);
});
