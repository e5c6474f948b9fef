import { ChevronRight, Eye, EyeOff } from 'lucide-react';
import { memo, useMemo } from 'react';
import { baseOfEntity } from '../../../tooling/document/inheritance.js';
import type { Tree } from '../../../tooling/tree.js';
import { canEdit } from '../../model/editing/editing.js';
import { useNodes } from '../../model/hooks.js';
import { rename, setActive } from '../../model/editing/node-actions.js';
import { isPlaying, opened, renaming } from '../../model/state.js';
import { IconButton, TextField } from '../../ui/controls.js';
import { NodeIcon } from '../../ui/icons.js';
import { groupNames, type Row } from './rows.js';

export const rowHeight = 24;
/** Deeper rows are indented no further, or their names would be out of sight. */
const maxIndent = 12;

interface RowViewProps extends Row {
  readonly tree: Tree;
  readonly index: number;
  readonly isSelected: boolean;
  readonly isRenaming: boolean;
  readonly dropZone: string | undefined;
  readonly onRenamed: () => void;
}

/** It draws itself and follows its node. The list handles clicks and drags, by `data-index`. */
export const RowView = memo(function RowView(props: RowViewProps) {
  const { tree, id, index, depth, isOpen, place, isSelected, isRenaming, dropZone, onRenamed } = props;
  const ids = useMemo(() => (id > 0 ? [id] : []), [id]);
  const isDimmed = (): boolean =>
    id > 0 &&
    [id, ...tree.ancestors(id)].some((each) => tree.kind(each) !== 'scene' && !tree.handle(each)?.active);
  // Moving is a change too, and must not render the row.
  useNodes(tree, ids, () =>
    [tree.label(id), tree.handle(id)?.active, isDimmed(), tree.components(id).length].join(),
  );

  const kind = tree.kind(id);
  const label =
    groupNames[id] ?? (!isPlaying() && id === opened.get()?.scene ? opened.get()?.title : tree.label(id));
  const isActive = tree.handle(id)?.active ?? true;
  const definition = tree.definition(id);
  const isPart = kind === 'entity' && !!baseOfEntity(tree, id)?.part;
  const finish = (): void => {
    renaming.set(undefined);
    onRenamed();
  };
  return (
    <div
      role="treeitem"
      className={`row ${kind ?? 'group'} ${isDimmed() ? 'dimmed' : ''} ${isPart ? 'part' : ''}`}
      aria-label={label}
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={isSelected}
      data-index={index}
      data-drop={dropZone}
      draggable={!isRenaming && ['entity', 'layer', 'camera'].includes(kind ?? '')}
      style={{ top: index * rowHeight, paddingLeft: 4 + Math.min(depth, maxIndent) * 13 }}
    >
      <span className="twisty">{isOpen !== undefined && <ChevronRight />}</span>
      {id > 0 && <NodeIcon tree={tree} id={id} />}
      {isRenaming ? (
        <TextField
          label="New name"
          value={tree.name(id)}
          autoFocus
          onCommit={(name) => rename([id], name)}
          onDone={finish}
        />
      ) : (
        <span className="name">
          {label}
          {definition && definition !== label && <small>{definition}</small>}
          {place && <small>in {place}</small>}
        </span>
      )}
      {['entity', 'layer', 'system'].includes(kind ?? '') && canEdit(id) && (
        <IconButton
          icon={isActive ? Eye : EyeOff}
          label={isActive ? 'Deactivate' : 'Activate'}
          className={isActive ? 'on-hover' : ''}
          tabIndex={-1}
          run={() => setActive([id], !isActive)}
        />
      )}
    </div>
  );
});
