import { FilePlus2, Folder, FolderOpen, FolderPlus, Package, Upload } from 'lucide-react';
import { useMemo, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { isPropertyGroup, readDefinitions } from '../../../tooling/document/inheritance.js';
import { newFolder } from '../../model/assets/asset-commands.js';
import { browse, browsing, enterFolder as enter } from '../../model/assets/browsing.js';
import { editDefinition } from '../../model/definitions/definition-mode.js';
import { canPlace, place, startDrag, type DragPayload } from '../../model/editing/drag-and-drop.js';
import { files, type ProjectFile } from '../../model/files/file-list.js';
import { canImport, chooseAndImport } from '../../model/files/import-files.js';
import { attempt } from '../../model/notices.js';
import { fileOf, folderOf, nameOfFile } from '../../model/paths.js';
import { newScene, openFile } from '../../model/files/file-commands.js';
import { startItems } from '../../model/start/start-scene.js';
import { editStage, opened, project } from '../../model/state.js';
import { useStore } from '../../model/store.js';
import { createTileMap, isSheet } from '../../model/tiles/create-map.js';
import { Empty, IconButton, SearchBox } from '../../ui/controls.js';
import { openContextMenu, type MenuItem } from '../../ui/menus.js';
import { itemsForParts, itemsForFiles } from './file-menu.js';
import { StartMark } from '../start-mark.js';
import { itemsOfDefinition } from '../definitions/definition-items.js';
import { DefinitionThumbnail, FileThumbnail } from './thumbnails.js';
import { useFileDrops } from './use-file-drops.js';
import { useFileSelection } from './use-file-selection.js';

/** No folder can have this path. */
const definitionsFolder = '/definitions';
const maxTiles = 600;

interface TileProps {
  readonly name: string;
  readonly title: string;
  readonly payload: DragPayload;
  readonly isCurrent?: boolean;
  readonly isSelected?: boolean;
  readonly onOpen: () => unknown;
  readonly items: readonly MenuItem[];
  /** Further items, which follow the first. They take a look into the file. */
  readonly readItems?: () => Promise<MenuItem[]>;
  readonly children: ReactNode;
}

function Tile({
  name,
  title,
  payload,
  isCurrent,
  isSelected,
  onOpen,
  items,
  readItems,
  children,
}: TileProps) {
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    attempt(async () => openContextMenu(event, items.toSpliced(1, 0, ...((await readItems?.()) ?? []))));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const item = items.filter((each) => each !== '-').find(({ keys }) => keys?.includes(event.key));
    const run = event.key === 'Enter' ? onOpen : item?.isEnabled?.() === false ? undefined : item?.run;
    if (!run && event.key !== 'F2') return;
    event.preventDefault();
    if (run) attempt(run);
  };
  return (
    <div
      role="listitem"
      className="tile"
      aria-label={name}
      aria-current={isCurrent}
      aria-description={isSelected ? 'Selected' : undefined}
      title={title}
      data-path={payload.type === 'file' ? payload.path : undefined}
      data-selected={isSelected ? '' : undefined}
      data-folder={payload.type === 'file' && payload.kind === 'folder' ? payload.path : undefined}
      tabIndex={0}
      draggable
      onDragStart={(event) => startDrag(event, payload)}
      onDoubleClick={() => attempt(onOpen)}
      onKeyDown={onKeyDown}
      onContextMenu={onContextMenu}
    >
      <div className="thumbnail">{children}</div>
      <span>{name}</span>
    </div>
  );
}

/** `chosen` are the selected files, if this is one of them. */
function FileTile({ file, chosen }: { file: ProjectFile; chosen: readonly ProjectFile[] | undefined }) {
  const { path, kind } = file;
  const isOpen = fileOf(useStore(opened)?.path ?? '') === path;
  const all = chosen ?? [file];
  const payload = { type: 'file', path, kind, all } as const;
  const opens = ['scene', 'map', 'folder', 'definitions'].includes(kind);
  const open = (): unknown =>
    kind === 'folder' ? enter(path) : kind === 'definitions' ? enter(definitionsFolder) : openFile(path);
  const items: MenuItem[] = [
    { label: 'Open', isEnabled: () => opens, run: open },
    { label: 'Add to the scene', isEnabled: () => canPlace(payload), run: () => place(payload) },
    ...(kind === 'scene' || kind === 'map' ? startItems(path) : []),
    ...(isSheet(file) ? [{ label: 'Create a tile map', run: () => createTileMap({}, file) }] : []),
    ...itemsForFiles(all),
  ];
  return (
    <Tile
      name={nameOfFile(path)}
      title={path}
      payload={payload}
      isCurrent={isOpen}
      isSelected={!!chosen}
      items={items}
      readItems={() => itemsForParts(path)}
      onOpen={opens ? open : () => canPlace(payload) && place(payload)}
    >
      <FileThumbnail file={file} />
      <StartMark path={path} />
    </Tile>
  );
}

export function Assets() {
  const [all, shown] = [useStore(files), useStore(editStage)];
  const { folder: entered, search, selected } = useStore(browsing);
  const definitions = useMemo(() => {
    const sources = shown && readDefinitions(shown.tree.runtime);
    return sources ? [...sources].filter(([name]) => !isPropertyGroup(sources, name)) : [];
  }, [shown]);

  const folders = ['', ...all.filter(({ kind }) => kind === 'folder').map(({ path }) => path)];
  const folder = entered === definitionsFolder || folders.includes(entered) ? entered : '';
  const isFound = (text: string): boolean => text.toLowerCase().includes(search.toLowerCase());
  const listed = all.filter(({ path }) => (search ? isFound(path) : folderOf(path) === folder));
  const defined = definitions.filter(([name]) => (search ? isFound(name) : folder === definitionsFolder));
  const { chosen, handlers } = useFileSelection(listed, selected);
  const isChosen = new Set(chosen);
  const folderOnDisk = folder === definitionsFolder ? '' : folder;
  const create = (): Promise<void> => newScene(folderOnDisk);
  const pick = (): Promise<void> => {
    enter(folderOnDisk);
    return chooseAndImport(folderOnDisk);
  };
  const drops = useFileDrops(folderOnDisk, enter);
  const onContextMenu = (event: MouseEvent): void =>
    openContextMenu(event, [
      { label: 'New scene…', run: create },
      { label: 'New folder…', run: () => newFolder(folderOnDisk) },
      { label: 'Import files…', isEnabled: canImport, run: pick },
    ]);

  return (
    <div className="assets" {...drops.handlers}>
      <nav aria-label="Folders">
        <div className="toolbar">
          <SearchBox label="Search the assets" value={search} onChange={(text) => browse({ search: text })} />
          <IconButton icon={FilePlus2} label="New scene" run={create} />
          <IconButton icon={FolderPlus} label="New folder" run={() => newFolder(folderOnDisk)} />
          {canImport() && <IconButton icon={Upload} label="Import files" run={pick} />}
        </div>
        <div className="folders">
          <button
            aria-current={folder === definitionsFolder && !search}
            onClick={() => enter(definitionsFolder)}
          >
            <Package className="tint-instance" />
            <span>Definitions</span>
          </button>
          {folders.map((path) => (
            <button
              key={path}
              data-folder={path}
              aria-current={folder === path && !search}
              style={{ paddingLeft: 8 + (path ? path.split('/').length * 12 : 0) }}
              onClick={() => enter(path)}
              onContextMenu={(event) =>
                openContextMenu(event, [
                  { label: 'New folder…', run: () => newFolder(path) },
                  ...(path ? itemsForFiles([{ path }]) : []),
                ])
              }
            >
              <Folder className="tint-folder" />
              <span>{nameOfFile(path) || project().name}</span>
            </button>
          ))}
        </div>
      </nav>
      <div
        className={`tiles ${shown?.look.pixelArt ? 'pixelated' : ''}`}
        role="list"
        {...handlers}
        onContextMenu={onContextMenu}
      >
        {shown &&
          defined.slice(0, maxTiles).map(([name, { file }]) => {
            const payload = { type: 'definition', name } as const;
            const items = [
              { label: 'Add to the scene', run: () => place(payload) },
              ...itemsOfDefinition(name),
            ];
            return (
              <Tile
                key={name}
                name={name}
                title={`${name}, from ${file || "the game's code"}`}
                payload={payload}
                items={items}
                onOpen={() => (file ? editDefinition(name) : place(payload))}
              >
                <DefinitionThumbnail shown={shown} name={name} />
              </Tile>
            );
          })}
        {listed.slice(0, maxTiles).map((file) => (
          <FileTile key={file.path} file={file} chosen={isChosen.has(file) ? chosen : undefined} />
        ))}
        {Math.max(listed.length, defined.length) > maxTiles && <p>Search to see the rest.</p>}
        {shown && listed.length + defined.length === 0 && (
          <Empty icon={FolderOpen}>{search ? 'Nothing matches.' : 'There is nothing here.'}</Empty>
        )}
      </div>
      {drops.hint && (
        <div className="drop-hint">
          <span>{drops.hint}</span>
        </div>
      )}
    </div>
  );
}
