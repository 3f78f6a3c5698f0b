import type { Outline, OutlineNode, Pixel, PlacedMesh } from '#model';
import { pixelAt, winding } from '../geometry.ts';
import type { Pen } from '../pen.ts';
import type { Stage } from '../stage.ts';

type Edge = [from: number, to: number];

export function forEachTriangle(
  { triangles }: PlacedMesh,
  visit: (a: number, b: number, c: number) => void,
): void {
  for (let i = 0; i < triangles.length; i += 3) {
    visit(triangles[i] ?? 0, triangles[i + 1] ?? 0, triangles[i + 2] ?? 0);
  }
}

/** The edges that only one triangle has. */
function rimOf(mesh: PlacedMesh): Edge[] {
  const lone = new Map<number, Edge>();
  const note = (a: number, b: number): void => {
    const key = Math.min(a, b) * mesh.points.length + Math.max(a, b);
    if (!lone.delete(key)) lone.set(key, [a, b]);
  };
  forEachTriangle(mesh, (a, b, c) => {
    note(a, b);
    note(b, c);
    note(c, a);
  });
  return [...lone.values()];
}

const rims = new WeakMap<Outline, Map<string, Edge[][]>>();

/** The left, top, right and bottom of some art on the screen. */
export function boundsOf(meshes: readonly PlacedMesh[]): [number, number, number, number] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { points } of meshes) {
    for (let i = 0; i < points.length; i += 2) {
      const x = points[i] ?? NaN;
      const y = points[i + 1] ?? NaN;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
  }
  return [left, top, right, bottom];
}

/** Flat art's own rim, or a box round a model. */
export function drawArtOutline(pen: Pen, stage: Stage, node: OutlineNode, stroke: string): void {
  const meshes = stage.meshes(node);
  if (!stage.flat) {
    const [left, top, right, bottom] = boundsOf(meshes);
    pen.shape({ stroke, width: 1, dash: [4], rim: false }, (path) =>
      path.rect(left, top, right - left, bottom - top),
    );
    return;
  }
  const known = rims.get(stage.outline) ?? new Map<string, Edge[][]>();
  const edges = known.get(node.name) ?? meshes.map(rimOf);
  rims.set(stage.outline, known.set(node.name, edges));
  pen.shape({ stroke, rim: false }, (path) => {
    meshes.forEach(({ points }, i) => {
      for (const [from, to] of edges[i] ?? []) {
        path.moveTo(...pixelAt(points, from));
        path.lineTo(...pixelAt(points, to));
      }
    });
  });
}

/** Of a model, only the triangles that face the camera. */
export function drawWires(pen: Pen, mesh: PlacedMesh, flat: boolean): void {
  const corners = new Map<number, Pixel>();
  pen.shape({ stroke: '#14161c80', width: 0.75, rim: false }, (path) => {
    forEachTriangle(mesh, (...vertices) => {
      const [a, b, c] = vertices.map((v) => pixelAt(mesh.points, v)) as [Pixel, Pixel, Pixel];
      if (!flat && !(winding(a, b, c) > 0)) return;
      corners.set(vertices[0], a).set(vertices[1], b).set(vertices[2], c);
      path.moveTo(...c);
      for (const corner of [a, b, c]) path.lineTo(...corner);
    });
  });
  const [left, top, right, bottom] = boundsOf([mesh]);
  const spacing = Math.sqrt(((right - left) * (bottom - top)) / corners.size);
  if (spacing > 8) pen.dots([...corners.values()], Math.min(spacing / 7, 3), '#ffffff');
}
