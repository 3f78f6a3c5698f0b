import {
  type Outline,
  type OutlineNode,
  type Pixel,
  type PlacedMesh,
  type PlacedRange,
  type Point,
  studio,
} from '#model';
import { gap, gapToSegment, nearest } from './geometry.ts';

/** A node in front of the camera. */
export interface Spot extends OutlineNode {
  world: Point;
  at: Pixel;
}

/** What is drawn as a bone: from the node that turns it, to a child. */
export interface Shaft {
  owner: Spot;
  end: Spot;
}

export interface Link extends PlacedRange {
  start: Spot;
  end: Spot;
}

export interface Chain {
  /** From the tip up to the root. */
  joints: Spot[];
  target: Spot;
  pole: Spot | undefined;
}

export const TARGET_RADIUS = 11;
const JOINT_REACH = 8;
const SHAFT_REACH = 6;

export const isArt = (node: OutlineNode): boolean =>
  node.kind === 'mesh' || node.kind === 'picture';
export const isLimb = ({ part }: { part: string }): boolean =>
  !['spine', 'neck', 'head'].includes(part);
export const isSkinned = (node: OutlineNode): boolean => Boolean(node.mesh?.joints.length);

/** The frame on show, as overlays draw it and as tools find things in it. */
export class Stage {
  readonly outline: Outline;
  readonly flat: boolean;
  readonly spots = new Map<string, Spot>();
  /** The visible bones, control points, and whatever IK reaches for. */
  readonly joints: Spot[];
  readonly shafts: Shaft[] = [];
  /** From a creature's bone to a limb that hangs from it, which is no bone of its own. */
  readonly ties: Shaft[] = [];
  readonly links: Link[] = [];
  /** Those in force. */
  readonly chains: Chain[] = [];
  /** The visible meshes and pictures. */
  readonly art: OutlineNode[] = [];
  readonly selected: Spot[];
  /** The handles of IK that is turned off, as it is in some clips. */
  readonly #idle = new Set<Spot>();
  readonly #meshes = new Map<string, PlacedMesh[]>();

  constructor(outline: Outline, selection: readonly string[]) {
    this.outline = outline;
    this.flat = outline.space === '2d';
    const shown: Spot[] = [];
    studio.scene.nodes().forEach((placed, i) => {
      const node = outline.nodes[i];
      if (!node) return;
      if (placed.shown && isArt(node)) this.art.push(node);
      if (!placed.at) return;
      const spot = { ...node, world: placed.world, at: placed.at };
      this.spots.set(node.name, spot);
      if (placed.shown) shown.push(spot);
    });
    const limbs = outline.creature?.chains.filter(isLimb) ?? [];
    for (const spot of shown) {
      const owner = this.spot(spot.parent);
      if (spot.kind === 'bone' && owner?.kind === 'bone') {
        const hangs = limbs.some(({ bones }) => bones[0] === spot.name);
        (hangs ? this.ties : this.shafts).push({ owner, end: spot });
      }
      if (spot.kind === 'ik') this.#addChain(spot);
    }
    for (const range of outline.ranges.length > 0 ? studio.scene.ranges() : []) {
      const [start, end] = [this.spot(range.from), this.spot(range.to)];
      if (start && end) this.links.push({ ...range, start, end });
    }
    this.joints = shown.filter((spot) => {
      if (spot.kind === 'bone' || this.isHandle(spot)) return true;
      return spot.kind === 'point' && (!this.#idle.has(spot) || selection.includes(spot.name));
    });
    this.selected = selection.flatMap((name) => this.spot(name) ?? []);
  }

  #addChain(node: Spot): void {
    const [root, tip, target, pole] = ['root', 'tip', 'target', 'pole'].map((part) =>
      this.spot(node.settings[part]),
    );
    if (!root || !tip || !target) return;
    if (studio.scene.value(`${node.name}.weight`)?.[0] === 0) {
      for (const handle of pole ? [target, pole] : [target]) this.#idle.add(handle);
      return;
    }
    const joints = this.lineage(tip);
    this.chains.push({ joints: joints.slice(0, joints.indexOf(root) + 1), target, pole });
  }

  spot(name: unknown): Spot | undefined {
    return typeof name === 'string' ? this.spots.get(name) : undefined;
  }

  /** A node, then all above it. */
  lineage(node: Spot): Spot[] {
    const line = [];
    for (let up: Spot | undefined = node; up; up = this.spot(up.parent)) line.push(up);
    return line;
  }

  isTarget(spot: Spot): boolean {
    return this.chains.some(({ target }) => target === spot);
  }

  /** Whether IK reaches for it or bends towards it. */
  isHandle(spot: Spot): boolean {
    return this.chains.some(({ target, pole }) => target === spot || pole === spot);
  }

  /** The primitives of a mesh or picture, as posed. */
  meshes(node: OutlineNode): PlacedMesh[] {
    let found = this.#meshes.get(node.name);
    if (!found) {
      found = Array.from({ length: node.mesh?.primitives ?? 1 }, (_, i) =>
        studio.scene.mesh(node.name, i),
      ).filter((mesh) => mesh !== null);
      this.#meshes.set(node.name, found);
    }
    return found;
  }

  /** A target's ring goes round the joint that reaches it, and takes that too once it is selected. */
  jointAt(at: Pixel, wanted: (spot: Spot) => boolean = () => true): Spot | undefined {
    return nearest(this.joints.filter(wanted), JOINT_REACH, (spot) => {
      const away = gap(at, spot.at);
      const favour = this.selected.includes(spot) ? 0.5 : 0;
      if (!this.isTarget(spot)) return away - favour;
      return away > TARGET_RADIUS + 5 ? Infinity : favour ? -1 : 6;
    });
  }

  shaftAt(at: Pixel): Shaft | undefined {
    return nearest(this.shafts, SHAFT_REACH, ({ owner, end }) =>
      gapToSegment(at, owner.at, end.at),
    );
  }

  linkAt(at: Pixel): Link | undefined {
    return nearest(this.links, SHAFT_REACH, ({ start, end }) => gapToSegment(at, start.at, end.at));
  }

  /** Where something new goes: on the plane of `like`, or else of the art under the pointer. */
  placeAt(at: Pixel, like?: Point): Point {
    const through = like ?? (this.flat ? undefined : studio.scene.pick(at, '')?.world);
    return studio.scene.unproject(at, through ?? [0, 0, 0]);
  }
}
