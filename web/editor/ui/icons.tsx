import * as Lucide from 'lucide-react';
import type { Tree } from '../../tooling/tree.js';
import type { Kind } from '../model/files/file-list.js';

type Icons = Readonly<Record<string, Lucide.LucideIcon | undefined>>;

const ofComponents: Icons = {
  Transform: Lucide.Move,
  Sprite: Lucide.Image,
  NineSlice: Lucide.Grid3x3,
  Animation: Lucide.Film,
  Shape: Lucide.Shapes,
  Text: Lucide.Type,
  Backdrop: Lucide.Mountain,
  TileMap: Lucide.LayoutGrid,
  MapObject: Lucide.MapPin,
  Emitter: Lucide.Sparkles,
  BitmapText: Lucide.Type,
  SoundLoop: Lucide.Volume2,
  Walker: Lucide.Footprints,
  Waypoints: Lucide.Route,
  SceneLink: Lucide.DoorOpen,
  Interactive: Lucide.Pointer,
  Activation: Lucide.Radar,
  Motion: Lucide.Gauge,
  Body: Lucide.Weight,
  Collider: Lucide.SquareDashed,
  Character: Lucide.PersonStanding,
  Joint: Lucide.Link,
  Light: Lucide.Lightbulb,
  Box: Lucide.PanelTop,
  Label: Lucide.Type,
  Button: Lucide.MousePointerClick,
  Level: Lucide.Map,
  Camera: Lucide.Video,
  Layer: Lucide.Layers,
  Scene: Lucide.Clapperboard,
  Section: Lucide.PictureInPicture2,
};

const ofKinds: Icons = {
  scene: Lucide.Clapperboard,
  layer: Lucide.Layers,
  camera: Lucide.Video,
  system: Lucide.Cog,
  screen: Lucide.Monitor,
  section: Lucide.PictureInPicture2,
};

export const fileIcons: Readonly<Record<Kind, Lucide.LucideIcon>> = {
  folder: Lucide.Folder,
  image: Lucide.Image,
  scene: Lucide.Clapperboard,
  map: Lucide.Map,
  tileset: Lucide.LayoutGrid,
  template: Lucide.Stamp,
  tiledProject: Lucide.Shapes,
  atlas: Lucide.Images,
  definitions: Lucide.Package,
  audioSprite: Lucide.ListMusic,
  start: Lucide.Flag,
  sound: Lucide.Volume2,
  bitmapFont: Lucide.Type,
  font: Lucide.Type,
  code: Lucide.FileCode,
  other: Lucide.File,
};

export const levelIcons = { info: Lucide.Info, warning: Lucide.TriangleAlert, error: Lucide.CircleX };

export function ComponentIcon({ name, isBuiltIn }: { name: string; isBuiltIn: boolean }) {
  const Icon = isBuiltIn ? (ofComponents[name] ?? Lucide.Box) : Lucide.Braces;
  return <Icon className={isBuiltIn ? 'tint-built-in' : 'tint-code'} />;
}

/** An entity goes by its definition, or else by the first component that says what it is. */
export function NodeIcon({ tree, id }: { tree: Tree; id: number }) {
  const kind = tree.kind(id) ?? 'entity';
  const isInstance = !!tree.definition(id);
  const telling = tree.components(id).find(({ type }) => !['Transform', 'MapObject'].includes(type.name));
  const Icon =
    ofKinds[kind] ??
    (isInstance ? Lucide.Package : (ofComponents[telling?.type.name ?? ''] ?? Lucide.CircleDot));
  return <Icon className={`tint-${isInstance ? 'instance' : kind}`} />;
}
