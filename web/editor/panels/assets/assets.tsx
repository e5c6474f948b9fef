import { FilePlus2, Folder, FolderOpen, Package, Upload } from 'lucide-react';
import { useMemo, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { isPropertyGroup, readDefinitions } from '../../../tooling/document/inheritance.js';
import { canPlace, place, startDrag, type DragPayload } from '../../model/editing/drag-and-drop.js';
import { files, type ProjectFile } from '../../model/files/file-list.js';
import { canImport, chooseAndImport } from '../../model/files/import-files.js';
import { ask, attempt, toast } from '../../model/notices.js';
import { folderOf, nameOfFile } from '../../model/paths.js';
import { newScene, openFile, renameFile } from '../../model/files/file-commands.js';
import { editStage, opened, project } from '../../model/state.js';
import { useStore } from '../../model/store.js';
import { Empty, IconButton, SearchBox } from '../../ui/controls.js';
import { openContextMenu, type MenuItem } from '../../ui/menus.js';
import { DefinitionThumbnail, FileThumbnail } from './thumbnails.js';
import { useFileDrops } from './use-file-drops.js';

/** No folder can have this path. */
const definitionsFolder = '/definitions';
const maxTiles = 600;

interface TileProps {
  readonly name: string;
  readonly title: string;
  readonly payload: DragPayload;
  readonly isCurrent?: boolean;
  readonly onOpen: () => unknown;
  readonly items: readonly MenuItem[];
  readonly children: ReactNode;
}

function Tile({ name, title, payload, isCurrent, onOpen, items, children }: TileProps) {
  const onKeyDown = (event: KeyboardEvent): void => {
    const item = items.filter((each) => each !== '-').find(({ keys }) => keys?.includes(event.key));
    const run = event.key === 'Enter' ? onOpen : item?.run;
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
      title={title}
      data-folder={payload.type === 'file' && payload.kind === 'folder' ? payload.path : undefined}
      tabIndex={0}
      draggable
      onDragStart={(event) => startDrag(event, payload)}
      onDoubleClick={() => attempt(onOpen)}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => openContextMenu(event, items)}
    >
      <div className="thumbnail">{children}</div>
      <span>{name}</span>
    </div>
  );
}

async function askToRename(path: string): Promise<void> {
  const text = 'Files and code that name it are not changed.';
  const answer = await ask({ title: `Rename ${nameOfFile(path)}`, text, input: path, choices: ['Rename'] });
  if (answer && answer.input.trim() !== path) await renameFile(path, answer.input.trim());
}

async function askToDelete(path: string): Promise<void> {
  if (files.get().some((file) => folderOf(file.path) === path))
    toast({ level: 'warning', text: `${path} is not empty. Delete or move what is in it first.` });
  else if (await ask({ title: `Delete ${path}?`, text: 'This cannot be undone.', choices: ['Delete'] }))
    await project().remove(path);
}

function FileTile({ file, onEnter }: { file: ProjectFile; onEnter: (folder: string) => void }) {
  const { path, kind } = file;
  const isOpen = useStore(opened)?.path === path;
  const payload = { type: 'file', path, kind } as const;
  const opens = ['scene', 'map', 'folder', 'definitions'].includes(kind);
  const open = (): unknown =>
    kind === 'folder' ? onEnter(path) : kind === 'definitions' ? onEnter(definitionsFolder) : openFile(path);
  const items: MenuItem[] = [
    { label: 'Open', isEnabled: () => opens, run: open },
    { label: 'Add to the scene', isEnabled: () => canPlace(payload), run: () => place(payload) },
    '-',
    { label: 'Rename…', keys: ['F2'], run: () => askToRename(path) },
    { label: 'Delete…', keys: ['Delete', 'Backspace'], run: () => askToDelete(path) },
  ];
  return (
    <Tile
      name={nameOfFile(path)}
      title={path}
      payload={payload}
      isCurrent={isOpen}
      items={items}
      onOpen={opens ? open : () => canPlace(payload) && place(payload)}
    >
      <FileThumbnail file={file} />
    </Tile>
  );
}

export function Assets() {
  const [all, shown] = [useStore(files), useStore(editStage)];
  const [chosen, setFolder] = useState('');
  const [search, setSearch] = useState('');
  const definitions = useMemo(() => {
    const sources = shown && readDefinitions(shown.tree.runtime);
    return sources ? [...sources].filter(([name]) => !isPropertyGroup(sources, name)) : [];
  }, [shown]);

  const folders = ['', ...all.filter(({ kind }) => kind === 'folder').map(({ path }) => path)];
  const folder = chosen === definitionsFolder || folders.includes(chosen) ? chosen : '';
  const isFound = (text: string): boolean => text.toLowerCase().includes(search.toLowerCase());
  const listed = all.filter(({ path }) => (search ? isFound(path) : folderOf(path) === folder));
  const defined = definitions.filter(([name]) => (search ? isFound(name) : folder === definitionsFolder));
  const enter = (path: string): void => {
    setFolder(path);
    setSearch('');
  };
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
      { label: 'Import files…', isEnabled: canImport, run: pick },
    ]);

  return (
    <div className="assets" {...drops.handlers}>
      <nav aria-label="Folders">
        <div className="toolbar">
          <SearchBox label="Search the assets" value={search} onChange={setSearch} />
          <IconButton icon={FilePlus2} label="New scene" run={create} />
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
        onContextMenu={onContextMenu}
      >
        {shown &&
          defined.slice(0, maxTiles).map(([name, { file }]) => {
            const payload = { type: 'definition', name } as const;
            const items = [{ label: 'Add to the scene', run: () => place(payload) }];
            return (
              <Tile
                key={name}
                name={name}
                title={`${name}, from ${file || "the game's code"}`}
                payload={payload}
                items={items}
                onOpen={() => place(payload)}
              >
                <DefinitionThumbnail shown={shown} name={name} />
              </Tile>
            );
          })}
        {listed.slice(0, maxTiles).map((file) => (
          <FileTile key={file.path} file={file} onEnter={enter} />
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
