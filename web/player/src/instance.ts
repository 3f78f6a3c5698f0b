import { type Native, RigwrightError, Struct } from './native.ts';
import type { Rig } from './rig.ts';
import type {
  ClipEvent,
  Colour,
  CrowdOutput,
  Draw,
  Matrix,
  PlayOptions,
  Property,
} from './types.ts';

const EVENT_KINDS = ['event', 'looped', 'ended'] as const;
const OUTPUT_FLOATS = { xy: 2, xyz: 3, 'xyz-normal': 6, matrices: 12 };
const DRAW_SIZE = 24;
const EVENT_SIZE = 16;

/** As an `rw_play_options`. */
function packed({ layer = 0, fade = 0, start = 0, loop, additive }: PlayOptions): Uint32Array {
  const flags =
    (loop === undefined ? 0 : loop ? 2 : 1) | (additive ? { rest: 4, start: 8 }[additive] : 0);
  const words = Uint32Array.of(layer, 0, 0, flags);
  new Float32Array(words.buffer).set([fade, start], 1);
  return words;
}

/** One character. What is set takes effect at its next step, and what is read is from its last. */
export class Instance {
  readonly rig: Rig;
  /** @internal */
  mirrored = false;
  readonly #native: Native;
  readonly #handle: number;

  /** @internal */
  constructor(rig: Rig, native: Native, handle: number) {
    this.rig = rig;
    this.#native = native;
    this.#handle = handle;
  }

  /** Steps many in one call. */
  static step(instances: readonly Instance[], seconds: number): void {
    const [first] = instances;
    const handles = Uint32Array.from(instances, (each) => each.#handle);
    if (first) first.#native.call('step', handles, handles.length, seconds);
  }

  /**
   * Steps many of one rig, and gives their vertices or skinning matrices one after another, ready to
   * upload. The array lasts until the next call to any rig or instance. With `matrices`, no vertex
   * is skinned and no soft mesh simulated.
   */
  static stepCrowd(
    instances: readonly Instance[],
    seconds: number,
    output: CrowdOutput,
  ): Float32Array {
    if (!Object.hasOwn(OUTPUT_FLOATS, output)) {
      const names = Object.keys(OUTPUT_FLOATS).join(', ');
      throw new RigwrightError('bad-argument', `the output is one of ${names}`);
    }
    const [first] = instances;
    if (!first) return new Float32Array();
    const native = first.#native;
    const items = output === 'matrices' ? first.rig.jointCount : first.rig.vertexCount;
    const floats = instances.length * items * OUTPUT_FLOATS[output];
    const at = native.room(4 * floats);
    const handles = Uint32Array.from(instances, (each) => each.#handle);
    const options = Uint32Array.of(0, OUTPUT_FLOATS[output], at, floats, 0);
    native.call('step_crowd', handles, handles.length, seconds, options);
    return new Float32Array(native.buffer, at, floats);
  }

  /** Moves it on by `seconds`, of which a quarter counts at most. */
  step(seconds: number): void {
    Instance.step([this], seconds);
  }

  destroy(): void {
    this.#native.call('instance_destroy', this.#handle);
  }

  play(clip: string, options: PlayOptions = {}): void {
    this.#native.call('play', this.#handle, clip, packed(options));
  }

  /** Sets up to 8 clips along one value, as `{ idle: 0, walk: 90 }`, and blends the nearest two. */
  playBlend(positions: Record<string, number>, value: number, options: PlayOptions = {}): void {
    const clips = Uint32Array.from(Object.keys(positions), (clip) => this.#native.lend(clip));
    const places = Float32Array.from(Object.values(positions));
    this.#native.call(
      'play_blend',
      this.#handle,
      clips,
      places,
      clips.length,
      value,
      packed(options),
    );
  }

  setBlendValue(layer: number, value: number): void {
    this.#native.call('set_blend_value', this.#handle, layer, value);
  }

  /** Of what the layer is playing. A negative speed plays backwards, from where it has got to. */
  setSpeed(layer: number, speed: number): void {
    this.#native.call('set_speed', this.#handle, layer, speed);
  }

  stop(layer = 0, fade = 0): void {
    this.#native.call('stop', this.#handle, layer, fade);
  }

  setLayerWeight(layer: number, weight: number, fade = 0): void {
    this.#native.call('set_layer_weight', this.#handle, layer, weight, fade);
  }

  /** Scales a layer on a node and all below it. The first call leaves all others at 0; null ends it. */
  setLayerMask(layer: number, node: string | null, weight = 1): void {
    this.#native.call('set_layer_mask', this.#handle, layer, node, weight);
  }

  /** Keeps a node on the spot, and reports its travel as `rootMotion`. Null ends that. */
  setRootMotion(
    node: string | null,
    { rise = false, turn = false }: { rise?: boolean; turn?: boolean } = {},
  ): void {
    this.#native.call('set_root_motion', this.#handle, node, Number(rise) + 2 * Number(turn));
  }

  /** With y up. Soft parts feel the move. */
  setPosition(x: number, y: number, z = 0): void {
    this.#native.call('set_position', this.#handle, x, y, z);
  }

  setTransform(matrix: ArrayLike<number>): void {
    if (matrix.length !== 16) throw new RigwrightError('bad-argument', 'a matrix has 16 numbers');
    this.#native.call('set_transform', this.#handle, Float32Array.from(matrix));
  }

  /** Makes the move that was just set one that soft parts do not feel. */
  teleport(): void {
    this.#native.call('teleport', this.#handle);
  }

  /** Turns a 2D character left (negative) or right (positive), or as it was drawn (0). */
  setFacing(direction: number): void {
    this.#native.call('set_facing', this.#handle, Math.sign(direction));
    this.mirrored = this.rig.facesLeft ? direction > 0 : direction < 0;
  }

  /**
   * Holds an IK target or a control point at a place in the world. Null gives it back. If a clip
   * moves the node's parent, it is off by as much as that parent moves in one step.
   */
  move(node: string, position: readonly [x: number, y: number, z?: number] | null): void {
    const place = position && Float32Array.of(position[0], position[1], position[2] ?? 0);
    this.#native.call('move', this.#handle, node, place);
  }

  /** Shows one child of a switch. Null gives it back to the clips. */
  setSwitch(node: string, child: string | null): void {
    this.#native.call('set_switch', this.#handle, node, child);
  }

  /**
   * Sets a property's first numbers over any clip, and gives the others back to the clips. An
   * orientation is a quaternion, `[x, y, z, w]`.
   */
  setProperty(node: string, property: Property, values: ArrayLike<number>): void {
    this.#native.call(
      'set_property',
      this.#handle,
      node,
      property,
      Float32Array.from(values),
      values.length,
    );
  }

  /** Multiplies the colour of the whole character: sRGB and opacity, from 0 to 1. */
  setTint(red: number, green: number, blue: number, alpha = 1): void {
    this.#native.call('set_tint', this.#handle, red, green, blue, alpha);
  }

  /** The meshes that show, from back to front. */
  get draws(): Draw[] {
    return this.#list(this.#frame().draws, DRAW_SIZE, (s) => ({
      mesh: s.whole(),
      tint: s.floats(4) as Colour,
      mirrored: s.flag(),
    }));
  }

  /** Those that the last step passed, in order of time. */
  get events(): ClipEvent[] {
    return this.#list(this.#frame().events, EVENT_SIZE, (s) => ({
      kind: EVENT_KINDS[s.whole()] ?? 'event',
      layer: s.whole(),
      clip: s.text(),
      name: s.text(),
    }));
  }

  /** The last step's travel: multiply the character's transform by it, on the right. */
  get rootMotion(): Matrix {
    return this.#frame().rest.floats(16);
  }

  /** A node's, in the world. */
  transform(node: string): Matrix {
    return this.#native.get('get_transform', this.#handle, node).floats(16);
  }

  /** Writes a mesh's vertices one after another, in the world, and gives back `into`. */
  copyPositions(mesh: number, dimensions: 2 | 3, into: Float32Array): Float32Array {
    return this.#interleave(this.#frame().positions.slice(0, dimensions), mesh, into);
  }

  /** The same, in 3 dimensions, and not of unit length. False if its last step gave none. */
  copyNormals(mesh: number, into: Float32Array): boolean {
    const { normals } = this.#frame();
    return normals[0] !== 0 && Boolean(this.#interleave(normals, mesh, into));
  }

  #interleave(planes: number[], mesh: number, into: Float32Array): Float32Array {
    if (planes[0] === 0 && this.rig.vertexCount > 0) {
      throw new RigwrightError(
        'bad-argument',
        'its last step was by stepCrowd; read what that gave',
      );
    }
    const { firstVertex: first, vertexCount: count } = this.rig.meshes[mesh] ?? {};
    if (first === undefined || count === undefined || into.length < planes.length * count) {
      throw new RigwrightError(
        'bad-argument',
        'there is no such mesh, or no room for its vertices',
      );
    }
    planes.forEach((at, axis) => {
      const plane = new Float32Array(this.#native.buffer, at + 4 * first, count);
      for (let v = 0; v < count; v += 1) into[v * planes.length + axis] = plane[v] as number;
    });
    return into;
  }

  #frame(): { positions: number[]; normals: number[]; draws: Span; events: Span; rest: Struct } {
    const s = this.#native.get('get_frame', this.#handle);
    const planes = (): number[] => [s.pointer(), s.pointer(), s.pointer()];
    const span = (): Span => ({ length: s.whole(), at: s.pointer() });
    s.whole();
    return { positions: planes(), normals: planes(), draws: span(), events: span(), rest: s };
  }

  #list<Item>({ length, at }: Span, size: number, read: (struct: Struct) => Item): Item[] {
    return Array.from({ length }, (_, i) => read(new Struct(this.#native, at + i * size)));
  }
}

interface Span {
  length: number;
  at: number;
}
