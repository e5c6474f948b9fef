import { Package } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { valuesOfDefinition } from '../../../tooling/document/inheritance.js';
import type { Data } from '../../../tooling/document/records.js';
import { files, type ProjectFile } from '../../model/files/file-list.js';
import { toProjectPath, urlOfFile } from '../../model/paths.js';
import type { Stage } from '../../model/stage.js';
import { useStore } from '../../model/store.js';
import { fileIcons } from '../../ui/icons.js';

const addressOf = ({ path, revision }: ProjectFile): string => `${urlOfFile(path).href}?${revision}`;

export function FileThumbnail({ file }: { file: ProjectFile }) {
  const Icon = fileIcons[file.kind];
  if (file.kind !== 'image') return <Icon className={`tint-${file.kind}`} />;
  return <img src={addressOf(file)} alt="" loading="lazy" draggable={false} />;
}

function Frame({ file, sprite }: { file: ProjectFile; sprite: Data }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { columns, rows, frame } = sprite as Record<'columns' | 'rows' | 'frame', number>;
  const address = addressOf(file);
  useEffect(() => {
    const image = Object.assign(new Image(), { src: address });
    image.onload = () => {
      if (!canvas.current) return;
      const [width, height] = [image.width / columns, image.height / rows];
      const context = Object.assign(canvas.current, { width, height }).getContext('2d');
      context?.drawImage(image, -(frame % columns) * width, -Math.floor(frame / columns) * height);
    };
    return () => void (image.onload = null);
  }, [address, columns, rows, frame]);
  return <canvas ref={canvas} />;
}

/** The frame that its Sprite starts with, or else its Shape. */
export function DefinitionThumbnail({ shown, name }: { shown: Stage; name: string }) {
  const { runtime } = shown.tree;
  const values = valuesOfDefinition(runtime, name);
  const [sprite, shape] = ['Sprite', 'Shape'].map((type) => values[runtime.types.builtIn(type).index]);
  const path = sprite?.image ? toProjectPath(shown, sprite.image as string) : undefined;
  const file = useStore(files).find((each) => each.path === path && each.kind === 'image');
  if (sprite && file) return <Frame file={file} sprite={sprite} />;
  if (!shape) return <Package className="tint-instance" />;
  return (
    <span
      className="swatch"
      style={{ background: shape.fill as string, borderRadius: shape.kind === 'ellipse' ? '50%' : 3 }}
    />
  );
}
