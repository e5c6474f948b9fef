// Chooses the reader of a file's paths.

import { isLibGdx } from '../../runtime/assets/foreign-atlases.js';
import { isSceneFile } from '../../runtime/assets/scene-files.js';
import type { Runtime } from '../../runtime/runtime.js';
import { Vocabulary } from '../document/vocabulary.js';
import { kindOf, type FileKind } from '../file-kinds.js';
import * as art from './art.js';
import { referencesInCode } from './code.js';
import { referencesInDefinitions, referencesInRecords, type Schema } from './game-data.js';
import { classesIn, referencesInLdtk, referencesInTiled, type TiledClasses } from './maps.js';
import { referencesAt, type Reference } from './reference.js';
import { nodesAt, parseJsonTree, parseXmlTree } from './source-tree.js';

const script = /\.(m?[jt]s|[jt]sx)$/i;
const page = /\.(html?|css)$/i;
const tiled = /\.(tmx|tmj|tsx|tsj|tx|tj|world|tiled-project)$/i;
const other = /\.(json|xml|txt|ldtkl?|atlas|pack|fnt)$/i;

export const mayHoldPaths = (path: string): boolean =>
  [script, page, tiled, other].some((kind) => kind.test(path)) && !/(^|\/)package-lock\.json$/.test(path);

/** Finds the paths in the files of one project, as its game is now. */
export class ReferenceFinder {
  readonly #runtime: Runtime;
  readonly #schema: Schema;
  readonly #classes: TiledClasses;

  constructor(runtime: Runtime, tiledProjects: readonly string[]) {
    this.#runtime = runtime;
    this.#schema = new Vocabulary(runtime);
    this.#classes = new Map(tiledProjects.flatMap((text) => classesIn(parseJsonTree(text))));
  }

  /** In the order of the text. */
  inFile(path: string, text: string): Reference[] {
    return inOrder(this.#find(path, text));
  }

  /** For a scene file, or the JSON of some of its records. */
  inScene(text: string): Reference[] {
    return inOrder(referencesInRecords(this.#schema, parseJsonTree(text)));
  }

  #find(path: string, text: string): Reference[] {
    const isXml = /^\s*</.test(text);
    // A ".tsx" is Tiled's or React's.
    if (page.test(path) || (script.test(path) && !isXml)) return referencesInCode(text, script.test(path));
    if (isXml) return this.#inXml(text);
    if (/\.ldtkl?$/i.test(path)) return referencesInLdtk(this.#schema, parseJsonTree(text));
    if (/^\s*[{[/]/.test(text) && !isLibGdx(text)) return this.#inJson(path, text);
    if (/\.(atlas|pack)$/i.test(path) || isLibGdx(text)) return art.referencesInLibGdx(text);
    return /^common\s+lineHeight=/m.test(text) ? art.referencesInFontText(text) : [];
  }

  #inXml(text: string): Reference[] {
    const root = parseXmlTree(text);
    if (root.key === 'TextureAtlas') return art.referencesInStarling(root);
    if (root.key === 'font') return art.referencesInFont(root);
    const isTiled = ['map', 'tileset', 'template', 'objecttypes'].includes(root.key);
    return isTiled ? referencesInTiled(this.#schema, this.#classes, root) : [];
  }

  #inJson(path: string, text: string): Reference[] {
    const root = parseJsonTree(text);
    const isObjectTypes = nodesAt(root, '', 'properties', 'type').length > 0;
    switch (tiled.test(path) || isObjectTypes ? 'map' : this.#kindOf(path, text)) {
      case 'scene':
        return referencesInRecords(this.#schema, root);
      case 'start':
        return referencesAt(nodesAt(root, 'scene'), 'declared');
      case 'atlas':
        return art.referencesInJsonAtlas(root);
      case 'bitmapFont':
        return art.referencesInFont(root);
      case 'audioSprite':
        return art.referencesInAudioSprite(root);
      case 'definitions':
        return art.isTheme(root) ? art.referencesInTheme(root) : referencesInDefinitions(this.#schema, root);
      default:
        return referencesInTiled(this.#schema, this.#classes, root);
    }
  }

  #kindOf(path: string, text: string): FileKind {
    if (isSceneFile(text)) return 'scene';
    try {
      return kindOf(this.#runtime, path, text);
    } catch {
      // It is damaged.
      return text.includes('"tilewidth"') ? 'map' : 'definitions';
    }
  }
}

const inOrder = (references: Reference[]): Reference[] => references.sort((a, b) => a.start - b.start);
