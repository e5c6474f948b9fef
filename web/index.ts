// The public API. Whatever is exported here stays in every later release.

export { createGame } from './host/create-game.js';
export { EngineError } from './bridge/errors.js';

export type { ErrorCode } from './bridge/error-codes.js';
export type { GameOptions, ScaleMode } from './host/options.js';
export type { TouchControlOptions } from './host/touch-layout.js';
export type { AnimationMethods, Direction, PlayOptions } from './runtime/animation.js';
export type { AssetExtensions } from './runtime/asset-typing.js';
export type { Assets, AssetValues, LoadOptions } from './runtime/assets.js';
export type { Atlas, AtlasAnimation, AtlasSlice } from './runtime/atlases.js';
export type { AssetRequest, AssetType } from './runtime/author-types.js';
export type { BitmapFont } from './runtime/bitmap-fonts.js';
export type { Rectangle } from './runtime/bounds.js';
export type { Camera, CameraOptions, FollowOptions, ShakeOptions } from './runtime/camera.js';
export type { Component, ComponentSpec, FieldSpec } from './runtime/component.js';
export type { Components, EntityWith, FieldValues, SystemWith } from './runtime/component-typing.js';
export type { Contact } from './runtime/contact.js';
export type { EmitterMethods, Particle } from './runtime/emitter.js';
export type { Entity } from './runtime/entity.js';
export type { FadeOptions } from './runtime/fades.js';
export type { FieldType } from './runtime/fields.js';
export type { FrameStats, GameDisplay } from './runtime/game-display.js';
export type { Definition, Game } from './runtime/game.js';
export type { Input, RebindOptions } from './runtime/input.js';
export type { Pad } from './runtime/input-pads.js';
export type { Hit, PickOptions, Pointer, PointerMessage, Touch } from './runtime/input-pointers.js';
export type { ReplayOptions, ReplayResult } from './runtime/history/history.js';
export type { Recording } from './runtime/history/recording.js';
export type { Blend, Layer, LayerOptions } from './runtime/layer.js';
export type { LoadSceneOptions } from './runtime/loading.js';
export type { MapInfo } from './runtime/maps.js';
export type { GameMath } from './runtime/math.js';
export type { Font, Sound } from './runtime/media.js';
export type {
  ActionName,
  Actions,
  BuiltInMessages,
  GameStates,
  MessageData,
  MessageName,
  Messages,
  StateName,
} from './runtime/name-typing.js';
export type { PathOptions } from './runtime/paths.js';
export type { Picture } from './runtime/platform.js';
export type { Plugin } from './runtime/plugins.js';
export type { LoadProgress } from './runtime/progress.js';
export type { BodyMethods, Circle, QueryOptions, RayHit } from './runtime/physics.js';
export type { CreateSceneOptions, Scene, SceneOptions } from './runtime/scene.js';
export type { SaveSlots } from './runtime/saves/save-slots.js';
export type { SerializeOptions } from './runtime/scene-files.js';
export type { Renderer, Screen, ScreenOptions, Section, SectionOptions } from './runtime/screen.js';
export type {
  EffectOptions,
  MusicOptions,
  PlayedSound,
  PlayingSound,
  SoundOptions,
  Sounds,
  SoundFadeOptions,
} from './runtime/sounds.js';
export type { SpawnData, SpawnOptions } from './runtime/spawn.js';
export type { ComponentChecks } from './runtime/spelling.js';
export type { State, StateParams, States, StateSpec } from './runtime/states.js';
export type { Part, System, SystemOptions } from './runtime/system.js';
export type { TileFlips, TileInfo, TileMapMethods } from './runtime/tile-map.js';
export type {
  Easing,
  RepeatOptions,
  Timer,
  TimerOptions,
  TweenOptions,
  TweenStep,
} from './runtime/timers.js';
export type { Point, Vector, VectorLike } from './runtime/vector.js';
