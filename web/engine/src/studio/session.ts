// Bound in src/wasm/studio. src/studio says what each does.
import type { Plan } from '../gpu/plan.ts';
import type { Completions, Outline, Track, Value } from './outline.ts';
import type { Camera, Change, Overlays, Point, Scene } from './scene.ts';

export type Bytes = Uint8Array<ArrayBuffer>;
export type FindFile = (path: string) => Bytes | undefined;

/** The core's message if an edit was refused, which then changes nothing; otherwise null. */
export type Refusal = string | null;
export type Outcome<T> = T | { error: string };

export interface Onion {
  before: number;
  after: number;
  /** Seconds between ghosts. */
  step: number;
}

export interface Look extends Overlays {
  /** The picture's pixels to each CSS pixel. */
  density: number;
  onion: Onion | null;
}

/** A picture that is clear but for a rectangle of `pixels`, as `ImageData` has them. */
export interface Painted {
  width: number;
  height: number;
  left: number;
  top: number;
  columns: number;
  pixels: Bytes;
}

/** A track whose keys are rows of numbers, for `unpackTracks`. */
export interface PackedTrack extends Omit<Track, 'keys'> {
  components: number;
  keys: Float32Array;
}

/** One open character, with its history, its playhead and its camera. A script is JSON Lines. */
export interface Session extends Omit<Scene, 'nodes'>, Camera {
  open(rigz: Bytes): Refusal;
  openEmpty(solid: boolean): void;
  pack(): Outcome<{ rigz: Bytes }>;
  isSaved(): boolean;
  markSaved(): void;

  /** Parts that have not changed since the last call are the same objects. */
  outline(): Outline;
  /** As of the last `outline`. */
  tracks(clip: string): PackedTrack[];
  /** The generated clip that shows how its creature gets about. */
  signatureClip(): string | null;
  /** Whether a file's name suggests another version of its art. */
  looksLikeRepaint(file: string): boolean;
  sample(clip: string, channel: string, times: number[]): Value[];
  complete(channel: string, typed: string): { stem: string; items: Completions['items'] };
  unusedName(stem: string): string;
  /** For `placedNodes`. */
  places(): Float32Array;

  run(script: string): Refusal;
  /** Runs it from where the gesture began. */
  revise(script: string): Refusal;
  /** Tries it out, changing nothing. */
  check(script: string): Refusal;
  replace(rigz: Bytes): Refusal;
  beginGesture(): void;
  endGesture(): void;
  cancelGesture(): void;
  undo(): void;
  redo(): void;
  stepsToUndo(): number;

  /** Poses a channel without an edit, until `writeHeld` runs a script that writes `held`. */
  hold(channel: string, value: Value): void;
  held(): Change[];
  writeHeld(script: string): Refusal;
  /** Why the last of `moved` and its like gave nothing, or `''`. */
  takeHindrance(): string;

  /** `''` is the rest pose. */
  show(clip: string, physics: boolean): void;
  time(): number;
  seek(time: number): void;
  /** False once it has stopped at the end. */
  play(seconds: number, repeat: boolean): boolean;
  /** Lets time pass while it is paused. False once nothing more will move. */
  wait(seconds: number): boolean;
  shake(offset: Point | null): void;

  resize(width: number, height: number): void;
  paint(look: Look): Painted;
  /** Each plan must run, in order, on one device, until `forgetDevice`. */
  plan(look: Look): Outcome<Plan>;
  forgetDevice(): void;
  takeWarnings(): string[];
}
