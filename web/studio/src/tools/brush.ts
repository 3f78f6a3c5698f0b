/** What the brushes share. They choose vertices and how hard; the core does the painting. */
import { type OutlineNode, type Pixel, type PlacedMesh, studio } from '#model';
import { between, gap, nearest, pointAt } from '../stage/geometry.ts';
import { INK, type Pen } from '../stage/pen.ts';
import type { Stage } from '../stage/stage.ts';
import { gestureDrag } from './posing.ts';
import { type BrushMode, useTools } from './store.ts';
import type { Drag, Pointer } from './tool.ts';

/** Dabs fall this many radii apart, however fast the pointer goes. */
const SPACING = 0.3;

export function drawBrush(pen: Pen, at: Pixel, radius: number, stroke: string = INK.plain): void {
  pen.circle(at, radius, { stroke, width: 1.25 });
}

export function verticesWithin({ points }: PlacedMesh, centre: Pixel, radius: number): number[] {
  const found = [];
  for (let vertex = 0; vertex < points.length / 2; vertex++) {
    const dx = (points[2 * vertex] ?? NaN) - centre[0];
    const dy = (points[2 * vertex + 1] ?? NaN) - centre[1];
    if (dx * dx + dy * dy <= radius * radius) found.push(vertex);
  }
  return found;
}

/** Of some art, that which is under a brush's centre, or else has most vertices under its rim. */
export function artUnderBrush(
  at: Pixel,
  art: readonly OutlineNode[],
  stage: Stage,
): OutlineNode | undefined {
  const front = studio.scene.pick(at, '')?.node;
  const { radius } = useTools.getState();
  return (
    art.find(({ name }) => name === front) ??
    nearest(
      art,
      -1,
      (node) => -stage.meshes(node).flatMap((mesh) => verticesWithin(mesh, at, radius)).length,
    )
  );
}

/** Shift smooths, and Alt does the opposite of the chosen mode. */
export function modeOf({ shift, alt }: Pointer): BrushMode {
  const { brushMode } = useTools.getState();
  if (shift) return 'smooth';
  return alt ? (brushMode === 'subtract' ? 'add' : 'subtract') : brushMode;
}

export const MODE_INK = { add: INK.plain, subtract: INK.refuse, smooth: INK.hovered };

/**
 * How much some dabs cover each vertex, counted on through the primitives. On a model a dab is a
 * ball round the surface under it, so it spares what lies far behind.
 */
function coverage(art: OutlineNode, dabs: readonly Pixel[], stage: Stage): Map<number, number> {
  const { radius, strength } = useTools.getState();
  const covered = new Map<number, number>();
  for (const dab of dabs) {
    const centre = stage.flat ? stage.placeAt(dab) : studio.scene.pick(dab, art.name)?.world;
    if (!centre) continue;
    const reach = radius * studio.scene.pixelSize(centre);
    let first = 0;
    for (const mesh of stage.meshes(art)) {
      for (const vertex of verticesWithin(mesh, dab, radius)) {
        const [x, y, z] = pointAt(mesh.world, vertex);
        const inward = 1 - Math.hypot(x - centre[0], y - centre[1], z - centre[2]) / reach;
        if (inward <= 0) continue;
        const before = covered.get(first + vertex) ?? 0;
        const amount = strength * inward * inward * (3 - 2 * inward);
        covered.set(first + vertex, before + (1 - before) * amount);
      }
      first += mesh.points.length / 2;
    }
  }
  return covered;
}

/** A stroke of a painting command. It reads the pose as it began, which painting then changes. */
export function paintStroke(
  label: string,
  base: { do: 'paint_softness' } | { do: 'paint_weights'; joint: string; locked: string[] },
  art: OutlineNode,
  start: Pointer,
  stage: Stage,
): Drag {
  const { radius } = useTools.getState();
  const step = Math.max(radius * SPACING, 1);
  let [last, now] = [start.at, start];
  let dabs = [start.at];
  let refused = false;
  stage.meshes(art);
  return {
    ...gestureDrag(label, (gesture, pointer) => {
      now = pointer;
      while (gap(last, now.at) >= step)
        dabs.push((last = between(last, now.at, step / gap(last, now.at))));
      const covered = coverage(art, dabs, stage);
      dabs = [];
      if (covered.size === 0 || refused) return;
      const [vertices, amounts] = [[...covered.keys()], [...covered.values()]];
      const refusal = gesture.add([
        { ...base, mesh: art.name, mode: modeOf(now), vertices, amounts, strength: 1 },
      ]);
      refused = refusal !== null;
      if (refusal) studio.notify('error', refusal);
    }),
    draw: (pen) => drawBrush(pen, now.at, radius, MODE_INK[modeOf(now)]),
  };
}

/** From back to front, as far as their own draw order tells. */
export const meshesInOrder = (stage: Stage): OutlineNode[] =>
  stage.art
    .filter(({ mesh }) => mesh)
    .sort((a, b) => (a.values.order?.[0] ?? 0) - (b.values.order?.[0] ?? 0));
