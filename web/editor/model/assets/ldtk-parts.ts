import { Project } from '../../../formats/ldtk/project.js';
import { project } from '../state.js';

/** What may follow the "#" in the path of an LDtk project. A damaged one has nothing: opening it says why. */
export async function partsOfLdtk(path: string): Promise<{ worlds: string[]; levels: string[] }> {
  try {
    const { levels } = new Project(JSON.parse((await project().readFile(path)).text));
    const worlds = levels.map(({ world, node }) => {
      const depth = node.at('worldDepth').number(0);
      // A level of the world's name would be opened in its place.
      return depth === 0 && !levels.some(({ name }) => name === world) ? world : `${world}@${depth}`;
    });
    return { worlds: [...new Set(worlds)], levels: levels.map(({ name }) => name) };
  } catch {
    return { worlds: [], levels: [] };
  }
}
