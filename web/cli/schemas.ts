import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { createGame, type Game } from '../index.js';
import { runtimeOf } from '../runtime/objects/game.js';
import { declareBuiltIns } from '../tooling/schema/declarations.js';
import { definitionsSchema, sceneSchema } from '../tooling/schema/json-schemas.js';
import { reflect } from '../tooling/schema/reflection.js';
import { exitCodes, type Command } from './command.js';
import { entryOf } from './entry.js';
import { openProject } from './project.js';

/** Gives the paths that it wrote. */
async function writeSchemas(game: Game, folder: string, isComplete: boolean): Promise<string[]> {
  const reflection = reflect(runtimeOf(game));
  const files = new Map([
    [join(folder, 'scene.schema.json'), sceneSchema(reflection, isComplete)],
    [join(folder, 'definitions.schema.json'), definitionsSchema(reflection, isComplete)],
  ]);
  await mkdir(folder, { recursive: true });
  for (const [path, schema] of files) await writeFile(path, `${JSON.stringify(schema, undefined, 2)}\n`);
  return [...files.keys()];
}

/** For the build: the schemas and the types of the built-in components. */
export async function generate(schemaFolder: string, declarationFile: string): Promise<void> {
  const game = await createGame();
  await writeSchemas(game, schemaFolder, false);
  const runtime = runtimeOf(game);
  await mkdir(dirname(declarationFile), { recursive: true });
  await writeFile(declarationFile, declareBuiltIns(reflect(runtime), runtime.resources.types));
  game.destroy();
}

export const schemas: Command = {
  usage: '[DIR] [-o FOLDER]',
  summary: "Writes JSON Schemas for a game's scenes and definitions, with its own components in them.",
  help: ['-o, --output FOLDER   Where to write them; by default beside game.js.'],
  options: { output: { type: 'string', short: 'o' } },

  async run(folders, { output: target }, output) {
    const entry = entryOf(folders);
    const { game, failure } = await openProject(entry);
    try {
      if (!game || failure !== undefined)
        throw new Error(`${relative('.', entry)}: error: Its setup failed: ${failure ?? ''}`);
      const folder = typeof target === 'string' ? target : dirname(entry);
      for (const path of await writeSchemas(game, folder, true)) output.out(`Wrote ${relative('.', path)}`);
      return exitCodes.fine;
    } finally {
      game?.destroy();
    }
  },
};
