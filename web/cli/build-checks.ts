import { readFile } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { importsOf, isLocal, lineOf } from '../tooling/script-imports.js';
import { checkFile } from './check.js';
import type { Output } from './command.js';
import { contentAmong } from './content-files.js';
import { isEditorScript, isRemote, modulesOf, pathNamedBy } from './imports.js';
import { formatFinding, type Finding } from './opened-file.js';
import { shippedEntries } from './package.js';
import { Projects, setupFault, type Project } from './project.js';
import { Scripts } from './scripts.js';
import { Folder } from './server/folder.js';

/** Imports that work in Node, or on this machine, and would not in the built game. */
async function brokenImports(root: string, paths: readonly string[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  const page = paths.includes('index.html') ? await readFile(join(root, 'index.html'), 'utf8') : '';
  const scripts = new Scripts(new Folder(root));
  for (const [script, source] of await scripts.readAll(['./game.js'])) {
    for (const each of await importsOf(source)) {
      const { specifier, isDynamic } = each;
      const target = pathNamedBy(specifier, script);
      if (specifier.startsWith('.') && (paths.includes(target) || scripts.fileOf(target))) continue;
      let fault;
      if (specifier.startsWith('.')) fault = 'is not among the files that are shipped';
      else if (isLocal(specifier)) fault = 'starts with "/", so it works only at the top of a site';
      else if (
        !isDynamic &&
        !shippedEntries.has(specifier) &&
        !isRemote(specifier) &&
        !page.includes('importmap')
      )
        fault = 'is a package, and is not installed or has no ES module that a page can run';
      const place = {
        file: relative('.', scripts.fileOf(script) ?? join(root, script)),
        line: lineOf(each, source),
      };
      if (fault) findings.push({ code: 'BROKEN_IMPORT', ...place, message: `"${specifier}" ${fault}.` });
    }
  }
  return findings;
}

/** Files that load on this machine, and that the built game would lack. */
function filesLeftOut(root: string, paths: readonly string[], { filesRead }: Project): Finding[] {
  // The engine also finds a file whose accents are composed otherwise, or whose extension is in lower case.
  const plain = (file: string): string => file.normalize().replace(/\.\w+$/, (end) => end.toLowerCase());
  const shipped = new Set(paths.map((path) => plain(join(root, path))));
  return [...filesRead]
    .filter(([file]) => !shipped.has(plain(file)))
    .map(([file, asker]) => ({
      code: 'NOT_SHIPPED',
      file: relative('.', asker),
      message: `It needs "${relative('.', file)}", which is not among the files that are shipped.`,
    }));
}

/** Files that are left out though a script names them, as it may for a load in the middle of play. */
async function namedAndLeftOut(
  root: string,
  paths: readonly string[],
  { base }: Project,
): Promise<Finding[]> {
  const folder = new Folder(root);
  const shipped = new Set(paths);
  const byName = new Map(
    (await folder.listAll())
      .filter(({ path }) => !shipped.has(path))
      .map(({ path }) => [relative(base, join(root, path)).replaceAll(sep, '/'), join(root, path)]),
  );
  const findings: Finding[] = [];
  for (const [script, source] of await modulesOf(folder)) {
    for (const { 2: name = '', index } of source.matchAll(/(["'`])(?:\.\/)?([^"'`\n]+)\1/g)) {
      const file = byName.get(name);
      if (file === undefined || (await isEditorScript(file))) continue;
      findings.push({
        code: 'NOT_SHIPPED',
        file: relative('.', join(root, script)),
        line: source.slice(0, index).split('\n').length,
        message: `It names "${relative('.', file)}", which is not among the files that are shipped.`,
      });
    }
  }
  return findings;
}

async function whyUnfit(root: string, project: Project): Promise<string | undefined> {
  const assets = relative(root, project.base);
  const isOutside = assets.split(sep)[0] === '..' || isAbsolute(assets);
  if (isOutside && project.failure === undefined) return "Its assets are outside the game's folder.";
  return setupFault(project);
}

/** Runs the game's `setup`, and checks its imports and all of its content. Gives whether there was no error. */
export async function checkGame(root: string, paths: readonly string[], output: Output): Promise<boolean> {
  const projects = new Projects();
  const entry = join(root, 'game.js');
  const project = await projects.of(root);
  const errors = await brokenImports(root, paths);
  const fault = project && (await whyUnfit(root, project));
  const definitions = project?.definitionFiles.filter((file) => !file.includes('://')) ?? [];
  for (const file of await contentAmong(
    new Set([...paths.map((path) => join(root, path)), ...definitions]),
    project,
  )) {
    const report = await checkFile(relative('.', file), [], projects);
    errors.push(...report.errors);
    if (!fault) for (const warning of report.warnings) output.error(formatFinding(warning, 'warning'));
  }
  projects.close();
  if (project && !fault) errors.push(...filesLeftOut(root, paths, project));
  // The name may be in a comment, so it does not stop the build.
  if (project && !fault && errors.length === 0)
    for (const warning of await namedAndLeftOut(root, paths, project))
      output.error(formatFinding(warning, 'warning'));
  // Where a file has an error, that is most likely why the set-up failed, and it is better placed.
  if (fault && errors.length === 0)
    errors.push({ code: 'SETUP_FAILED', file: relative('.', entry), message: fault });
  for (const line of new Set(errors.map((error) => formatFinding(error, 'error')))) output.error(line);
  return errors.length === 0;
}
