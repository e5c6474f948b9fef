// The paths in the files of Tiled and LDtk. Those that only these editors read count too.

import { expressionOf } from '../../formats/world-patterns.js';
import { JsonNode } from '../../formats/json-node.js';
import { referencesInProperty, type Schema } from './game-data.js';
import { dataReferencesAt, referencesAt, type Reference } from './reference.js';
import { nodesAt, stringsIn, textAt, walk, type SourceNode } from './source-tree.js';

/** The members of each class of the Tiled projects. A map in JSON does not say which of them are files. */
export type TiledClasses = ReadonlyMap<string | undefined, readonly SourceNode[]>;

export const classesIn = (project: SourceNode): [string | undefined, SourceNode[]][] =>
  nodesAt(project, 'propertyTypes').map((type) => [textAt(type, 'name'), nodesAt(type, 'members')]);

const classOf = (property: SourceNode): string | undefined =>
  textAt(property, 'propertytype') ?? textAt(property, 'propertyType');

/** For each key that holds a path, the keys of what it may be in. That of the root is empty in JSON. */
const tiledPaths = new Map([
  ['source', ['image', 'tileset', 'tilesets']],
  ['image', ['', 'tilesets', 'tiles', 'layers']],
  ['template', ['object', 'objects']],
  ['target', ['export']],
  ['fileName', ['maps']],
  ...['folders', 'objectTypesFile', 'extensionsPath', 'automappingRulesFile'].map(
    (key): [string, string[]] => [key, ['']],
  ),
]);

function patternAt(node: SourceNode): Reference[] {
  try {
    const { source, flags } = expressionOf(new JsonNode(node.span?.value));
    // Only the maps beside the world count.
    const pattern = new RegExp(`^(?=[^/]*\\.(?:tmx|tmj|json|xml)$).*?(?:${source})`, flags);
    return referencesAt([node], 'declared').map((reference) => ({ ...reference, pattern }));
  } catch {
    return [];
  }
}

/** A map, a tileset, a template, a world, a project or a file of object types, in XML or JSON. */
export function referencesInTiled(schema: Schema, classes: TiledClasses, root: SourceNode): Reference[] {
  const inValue = (property: SourceNode, value: SourceNode, definition?: string): Reference[] => {
    const type = textAt(property, 'type');
    if (type === 'file') return referencesAt([value], 'declared');
    if (type === 'list') return inProperty(value);
    if (type !== 'class')
      return referencesInProperty(schema, textAt(property, 'name') ?? '', value, { definition });
    return value.children.flatMap((given) => {
      const member = classes.get(classOf(property))?.find((each) => textAt(each, 'name') === given.key);
      return member ? inValue(member, given) : dataReferencesAt(stringsIn([given]));
    });
  };
  const inProperty = (property: SourceNode, definition?: string): Reference[] =>
    property.children
      .filter(({ key }) => key === 'value' || key === 'default')
      .flatMap((value) => inValue(property, value, definition));

  const found: Reference[][] = [nodesAt(root, 'patterns', 'regexp').flatMap(patternAt)];
  walk(root, (node) => {
    const { key, parent = root } = node;
    if (tiledPaths.get(key)?.includes(parent.key)) found.push(referencesAt([node], 'declared'));
    if (['property', 'properties', 'members', 'item'].includes(key)) {
      const owner = parent.key === 'properties' ? (parent.parent ?? parent) : parent;
      found.push(inProperty(node, textAt(owner, 'class') ?? textAt(owner, 'type')));
    }
    return key !== 'value';
  });
  return found.flat();
}

const ldtkPaths = ['relPath', 'externalRelPath', 'bgRelPath', '__tilesetRelPath', 'backupRelPath'];

/** A project, or a level that has a file of its own. */
export function referencesInLdtk(schema: Schema, root: SourceNode): Reference[] {
  const isFile = (field: SourceNode): boolean => textAt(field, '__type')?.includes('FilePath') ?? false;
  const fileFields = nodesAt(root, 'defs', 'entities', 'fieldDefs').filter(isFile);
  const found = fileFields.map((field) =>
    referencesAt(
      nodesAt(root, 'toc', 'instancesData', 'fields', textAt(field, 'identifier') ?? ''),
      'declared',
    ),
  );
  walk(root, (node) => {
    if (node.key === 'toc') return false;
    if (ldtkPaths.includes(node.key)) found.push(referencesAt([node], 'declared'));
    if (!['fieldInstances', 'fieldDefs', 'levelFields'].includes(node.key)) return true;
    // LDtk reads a field's value from its second copy, and games from the first.
    const values = [['__value'], ['realEditorValues', 'params'], ['defaultOverride', 'params']].flatMap(
      (keys) => nodesAt(node, ...keys),
    );
    const [name = '', definition] = [node, node.parent ?? root].map((each) => textAt(each, '__identifier'));
    found.push(
      isFile(node)
        ? referencesAt(values, 'declared')
        : values.flatMap((value) => referencesInProperty(schema, name, value, { definition })),
    );
    return false;
  });
  return found.flat();
}
