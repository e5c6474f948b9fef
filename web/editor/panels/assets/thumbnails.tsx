import { Package } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { valuesOfDefinition } from '../../../tooling/document/inheritance.js';
import type { Data } from '../../../tooling/document/records.js';
import { files, type Kind, type ProjectFile } from '../../model/files/file-list.js';
import { drawPreview, type Subject } from '../../model/files/previews.js';
import { toAssetPath, toProjectPath, urlOfFile } from '../../model/paths.js';
import type { Stage } from '../../model/stage.js';
import { editStage } from '../../model/state.js';
import { useStore } from '../../model/store.js';
import { fileIcons } from '../../ui/icons.js';

const addressOf = ({ path, revision }: ProjectFile): string => `${urlOfFile(path).href}?${revision}`;

/** What a map or an atlas may be made of. */
const artKinds: readonly Kind[] = ['image', 'atlas', 'map', 'tileset', 'template', 'other'];

/** Shows its children until the subject has come into view and been drawn. */
function Preview({ shown, subject, children }: { shown: Stage; subject: Subject; children: ReactNode }) {
  const holder = useRef<HTMLSpanElement>(null);
  const [bitmap, setBitmap] = useState<ImageBitmap>();
  const [assets, key] = [shown.tree.runtime.resources.platform.base.href, JSON.stringify(subject)];
  const revision = useStore(files).reduce(
    (most, file) => (artKinds.includes(file.kind) ? Math.max(most, file.revision) : most),
    0,
  );
  useEffect(() => {
    const wanted = new AbortController();
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void drawPreview(new URL(assets), JSON.parse(key) as Subject, wanted.signal).then((drawn) => {
        if (!wanted.signal.aborted) setBitmap(drawn);
      });
    });
    if (holder.current) observer.observe(holder.current);
    return () => {
      wanted.abort();
      observer.disconnect();
    };
  }, [assets, key, revision]);
  const paint = (canvas: HTMLCanvasElement | null): void => {
    if (!canvas || !bitmap) return;
    const { width, height } = bitmap;
    Object.assign(canvas, { width, height }).getContext('2d')?.drawImage(bitmap, 0, 0);
  };
  return (
    <span ref={holder} className="drawn-thumbnail">
      {bitmap ? <canvas ref={paint} /> : children}
    </span>
  );
}

export function FileThumbnail({ file }: { file: ProjectFile }) {
  const shown = useStore(editStage);
  if (file.kind === 'image') return <img src={addressOf(file)} alt="" loading="lazy" draggable={false} />;
  const Icon = fileIcons[file.kind];
  const icon = <Icon className={`tint-${file.kind}`} />;
  if (!shown || (file.kind !== 'atlas' && file.kind !== 'map')) return icon;
  const path = toAssetPath(shown, file.path);
  return (
    <Preview shown={shown} subject={file.kind === 'map' ? { map: path } : { image: path }}>
      {icon}
    </Preview>
  );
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
  const icon = <Package className="tint-instance" />;
  if (sprite?.image) {
    const { image, frame, columns, rows } = sprite;
    return (
      <Preview shown={shown} subject={{ image, frame, columns, rows } as Subject}>
        {icon}
      </Preview>
    );
  }
  if (!shape) return icon;
  return (
    <span
      className="swatch"
      style={{ background: shape.fill as string, borderRadius: shape.kind === 'ellipse' ? '50%' : 3 }}
    />
  );
}
