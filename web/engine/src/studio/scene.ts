// Questions about the frame on show, which the core answers in src/wasm/studio.
import type { Value } from './outline.ts';

/** CSS pixels, right and down from the viewport's top left corner. */
export type Pixel = [x: number, y: number];
export type Point = [x: number, y: number, z: number];

/** A new value for a channel, such as `body.rotate`. */
export interface Change {
  channel: string;
  value: Value;
}

export interface PlacedNode {
  name: string;
  world: Point;
  /** Null behind the camera. */
  at: Pixel | null;
  /** Whether it and all above it are visible. */
  shown: boolean;
}

/** A range as it stands. Angles are degrees anticlockwise, as the `range` command takes them. */
export interface PlacedRange {
  from: string;
  to: string;
  length: number;
  /** CSS pixels to one unit of `length` and `distance`. */
  scale: number;
  /** On screen, the direction that `turn` and `angle` count from. */
  zero: number;
  /** Whether angles run clockwise on screen. */
  mirrored: boolean;
  turn: number;
  distance?: [number, number];
  angle?: [number, number];
}

/** A primitive as posed, in the order of its source, which is the order that commands use. */
export interface PlacedMesh {
  /** `x y` pairs in CSS pixels; NaN behind the camera. */
  points: Float32Array;
  /** `x y z` in the world. */
  world: Float32Array;
  triangles: Uint32Array;
  /** `u v` pairs, from the top left of its picture; or empty. */
  uvs: Float32Array;
  /** An index into `Outline.pictures`, or -1. */
  picture: number;
}

export interface Hit {
  node: string;
  primitive: number;
  /** The nearest corner of the triangle that was hit. */
  vertex: number;
  world: Point;
  /** The same spot of the art at rest, in the mesh's own space. */
  rest: Point;
}

/** Nodes are named. A name that no node has gives null, or an empty list. */
export interface Scene {
  /** In the order of `Outline.nodes`. */
  nodes(): PlacedNode[];
  ranges(): PlacedRange[];
  /** Of a mesh or picture node. */
  mesh(node: string, primitive: number): PlacedMesh | null;
  /** The directions of a node's own x, y and z axes in the world, each of unit length. */
  axes(node: string): [Point, Point, Point] | null;
  /** A channel as posed, with keys, expressions and IK applied. */
  value(channel: string): Value | null;
  /** A vertex's joints, the strongest first. */
  weights(mesh: string, primitive: number, vertex: number): { joint: string; weight: number }[];
  /** One joint's weight at each vertex. */
  jointWeights(mesh: string, primitive: number, joint: string): Float32Array;
  /** Of each vertex; empty if the mesh is not soft. */
  softness(mesh: string): Float32Array;
  /** A picture's PNG or JPEG file, or the one that it was cut out of. */
  pictureFile(picture: number, original: boolean): Uint8Array<ArrayBuffer> | null;

  project(world: Point): Pixel | null;
  /** The point under a pixel, on the plane through `through` that faces the camera. */
  unproject(at: Pixel, through: Point): Point;
  /** The point of the line through `origin` along `axis` that is nearest to a pixel. */
  alongAxis(at: Pixel, origin: Point, axis: Point): Point;
  /** The degrees about `axis` through `origin` that the pointer sweeps between two pixels. */
  aboutAxis(from: Pixel, to: Pixel, origin: Point, axis: Point): number;
  /** The world's length of one CSS pixel at a point. */
  pixelSize(world: Point): number;
  /** The axis along which the character stands. */
  up(): Point;
  /** The direction from the scene towards the camera. */
  towardsEye(): Point;
  toWorld(node: string, local: Point): Point | null;
  /** A point of the world in a node's posed space. The empty name is the rig's own space. */
  toLocal(node: string, world: Point): Point | null;

  /** The front-most art under a pixel, within one node if it is named, or else `''`. */
  pick(at: Pixel, within: string): Hit | null;
  /** Where a vertex must rest, in the mesh's own space, to be posed at `world`. */
  unpose(mesh: string, primitive: number, vertex: number, world: Point): Point | null;

  // These give what `Gesture.set` takes. In a gesture, each counts from the pose that it began with.
  /** Puts a node's origin at a point of the world. A control point's ranges pull the others along. */
  moved(node: string, world: Point): Change[];
  /** Turns it about an axis of the world. */
  turned(node: string, axis: Point, degrees: number): Change[];
  /** Scales it along its own axes. */
  scaled(node: string, factors: Point): Change[];
  /** Turns up to `bones` bones above `tip` to bring it to a point; 0 takes its whole limb. */
  reached(tip: string, world: Point, bones: number): Change[];
}

export interface Camera {
  /** Drags the view by CSS pixels. */
  pan(dx: number, dy: number): void;
  /** Magnifies it, keeping what is under a pixel there. */
  zoom(factor: number, about: Pixel): void;
  /** Turns a 3D view by degrees. */
  orbit(yaw: number, pitch: number): void;
  /** Looks at a 3D rig from these angles, in degrees: 0, 0 is the front. */
  lookFrom(yaw: number, pitch: number): void;
  /** Fits these nodes and all below them in the view; with none, the whole character. */
  frame(nodes: string[]): void;
}

/** What the renderer draws with the art. Bones, ranges and handles are drawn over it, from `Scene`. */
export interface Overlays {
  /** The edges of all triangles. */
  mesh: boolean;
  /** A colour for each joint, blended by the weights. */
  weights: boolean;
}
