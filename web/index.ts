// The public API. Whatever is exported here stays in every later release.

export { createGame } from './host/create-game.js';
export { EngineError } from './bridge/errors.js';
export { vec } from './runtime/components/vector.js';

export type { ErrorCode } from './bridge/error-codes.js';
export type { ModuleName } from './bridge/generated/modules.js';
export type { GameOptions, Resolution, ScaleMode } from './host/options.js';
export type { TouchControlOptions } from './host/input/touch-layout.js';
export type { Direction } from './modules/animation/types.js';
export type * from './modules/generated/declarations.js';
export type { AssetExtensions, AssetValues } from './runtime/typing/asset-typing.js';
export type { Assets, LoadOptions } from './runtime/assets/assets.js';
export type { Atlas, AtlasAnimation, AtlasSlice, AtlasUserData } from './runtime/assets/atlases.js';
export type { AssetRequest, AssetType } from './runtime/assets/author-types.js';
export type { BitmapFont } from './modules/text/bitmap-fonts.js';
export type { Rectangle } from './runtime/objects/bounds.js';
export type { Camera, CameraOptions, FollowOptions } from './runtime/objects/camera.js';
export type { Component, ComponentSpec, Contact, FieldSpec } from './runtime/components/component.js';
export type { Components, EntityWith, FieldValues, SystemWith } from './runtime/typing/component-typing.js';
export type { Particle } from './modules/particles/types.js';
export type { Entity } from './runtime/objects/entity.js';
export type { FieldType } from './runtime/components/fields.js';
export type { FrameStats, GameDisplay } from './runtime/objects/game-display.js';
export type { ChildDefinition, Definition, DefinitionContents, Game } from './runtime/objects/game.js';
export type { Input, RebindOptions } from './runtime/input/input.js';
export type { Pad } from './runtime/input/pads.js';
export type { PlayerInput } from './runtime/input/players.js';
export type { PickOptions, Pointer, Touch } from './runtime/input/pointers.js';
export type { ReplayOptions, ReplayResult } from './runtime/history/history.js';
export type { Recording } from './runtime/history/recording.js';
export type { Blend, Layer, LayerOptions } from './runtime/objects/layer.js';
export type { LoadSceneOptions } from './runtime/assets/loading.js';
export type { MapInfo, TilesetInfo } from './modules/maps/maps.js';
export type { GameMath } from './runtime/objects/math.js';
export type { Noise, NoiseOptions, Rng } from './runtime/objects/rng.js';
export type { Font } from './runtime/assets/fonts.js';
export type { AudioSprite, AudioSpriteSound } from './modules/sound/audio-sprites.js';
export type { Sound } from './modules/sound/sound-files.js';
export type {
  ActionName,
  Actions,
  BuiltInMessages,
  GameStates,
  MessageData,
  MessageName,
  Messages,
  StateName,
  StateParams,
} from './runtime/typing/name-typing.js';
export type { Picture } from './runtime/platform.js';
export type { Plugin } from './runtime/setup.js';
export type { LoadProgress } from './runtime/assets/progress.js';
export type { Circle } from './modules/physics/physics.js';
export type {
  CreateSceneOptions,
  RayHit,
  Scene,
  SceneOptions,
  TileMapOptions,
} from './runtime/objects/scene.js';
export type { SaveSlots } from './runtime/saves/save-slots.js';
export type { SerializeOptions } from './runtime/assets/scene-files.js';
export type {
  Hit,
  PointerMessage,
  Renderer,
  Screen,
  ScreenOptions,
  Section,
  SectionOptions,
} from './runtime/objects/screen.js';
export type { PlayedSound, PlayingSound, Sounds } from './modules/sound/sounds.js';
export type { SpawnData, SpawnOptions } from './runtime/objects/spawner.js';
export type { ComponentChecks } from './runtime/typing/spelling.js';
export type { State, States, StateSpec } from './modules/flow/states.js';
export type { Part, System, SystemOptions } from './runtime/objects/system.js';
export type { TileInfo } from './modules/maps/types.js';
export type { FlowField } from './modules/navigation/types.js';
export type { Easing, RepeatOptions, Timer, TimerOptions } from './modules/flow/timers.js';
export type {
  SequenceOptions,
  SequenceStep,
  SequenceSteps,
  StepTarget,
} from './runtime/typing/sequence-typing.js';
export type { TweenOptions, TweenStep } from './runtime/typing/tween-typing.js';
export type { Point, ReadonlyVector, Vector, VectorLike } from './runtime/components/vector.js';
export type { DescribedBox, Interface, MeasureOptions, TextValues } from './modules/ui/interface.js';
export type { MenuOptions } from './modules/ui/ready-menus.js';
export type { Settings, SettingSpec, SettingValue } from './modules/ui/settings.js';
export type { BoxChildren, BoxSpec } from './modules/ui/short-form.js';
export type { SayStep } from './runtime/typing/sequence-typing.js';
