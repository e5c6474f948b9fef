import { useEffect, useRef } from 'react';
import { pictureOf, type PaintedMap, type TilePicture } from '../../model/tiles/painted-map.js';

/** Draws a picture into a box. */
export function drawPicture(
  context: CanvasRenderingContext2D,
  { tree }: PaintedMap,
  [image, ...source]: TilePicture,
  box: readonly [x: number, y: number, width: number, height: number],
): void {
  const picture = tree.runtime.resources.pictures[image] as CanvasImageSource | undefined;
  if (picture) context.drawImage(picture, ...source, ...box);
}

interface TileGridProps {
  readonly map: PaintedMap;
  /** Row by row. It must keep its identity. */
  readonly gids: readonly number[];
  readonly columns: number;
  /** Of a cell, in pixels of the canvas. Each picture is fitted into its cell. */
  readonly width: number;
  readonly height: number;
}

export function TileGrid({ map, gids, columns, width, height }: TileGridProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    gids.forEach((gid, at) => {
      const picture = map.layout && pictureOf(map.layout, gid);
      if (!picture) return;
      const scale = Math.min(width / picture[3], height / picture[4]);
      const [across, down] = [picture[3] * scale, picture[4] * scale];
      const [x, y] = [(at % columns) * width, Math.floor(at / columns) * height];
      context.imageSmoothingEnabled = scale < 1;
      drawPicture(context, map, picture, [x + (width - across) / 2, y + (height - down) / 2, across, down]);
    });
  }, [map, gids, columns, width, height]);
  return <canvas ref={canvas} width={columns * width} height={Math.ceil(gids.length / columns) * height} />;
}
