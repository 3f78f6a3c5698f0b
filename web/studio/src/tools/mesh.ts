import { Waypoints } from 'lucide-react';
import { type Command, type Pixel, type PlacedMesh, studio, useStudio } from '#model';
import { gap, nearest, pixelAt, pointAt, winding } from '../stage/geometry.ts';
import { drawWires, forEachTriangle } from '../stage/overlays/art.ts';
import { faded, INK } from '../stage/pen.ts';
import type { Spot, Stage } from '../stage/stage.ts';
import { verticesWithin } from './brush.ts';
import { MeshOptions } from './options/art.tsx';
import { gestureDrag } from './posing.ts';
import { background, selectedNodes } from './selection.ts';
import { useTools, type Vertex } from './store.ts';
import type { Drag, Intent, Pointer, Tool } from './tool.ts';

const VERTEX_REACH = 7;
/** A click this near to a flat mesh, in pixels, extends it. */
const OUTSIDE_REACH = 40;

const editedMesh = (stage: Stage): Spot | undefined => stage.selected.findLast(({ mesh }) => mesh);

export function removeVertex(picked: Vertex | null): void {
  if (!picked) return;
  const { node: mesh, primitive, vertex } = picked;
  useTools.setState({ vertex: null });
  studio.run({ do: 'remove_vertex', mesh, primitive, vertex }, { label: 'Delete vertex' });
}

/** In flat art the picture stays still, so nothing is edited until it is let go, short of a fold. */
function slide({ node, primitive, vertex }: Vertex, mesh: PlacedMesh, stage: Stage): Drag {
  const from = pixelAt(mesh.points, vertex);
  const edges: [Pixel, Pixel][] = [];
  forEachTriangle(mesh, (...corners) => {
    const [a, b] = corners.filter((corner) => corner !== vertex);
    if (corners.includes(vertex))
      edges.push([pixelAt(mesh.points, a ?? 0), pixelAt(mesh.points, b ?? 0)]);
  });
  let [to, blocked] = [from, false];
  return {
    move({ at }) {
      blocked = edges.some(([a, b]) => winding(at, a, b) / winding(from, a, b) < 0.02);
      if (!blocked) to = at;
    },
    draw(pen) {
      const colour = blocked ? INK.refuse : INK.selected;
      for (const edge of edges)
        pen.polygon([to, ...edge], {
          fill: faded(colour, 0.25),
          stroke: colour,
          width: 1,
          rim: false,
        });
      pen.knob(to, colour);
    },
    end() {
      const rest = studio.scene.unpose(node, primitive, vertex, stage.placeAt(to));
      if (rest && to !== from)
        studio.run(
          { do: 'move_vertex', mesh: node, primitive, vertex, to: rest },
          { label: 'Move vertex' },
        );
    },
  };
}

/** A model's vertex takes along those that a seam has split from it. */
function pull({ node, primitive, vertex }: Vertex, mesh: PlacedMesh): Drag {
  const world = pointAt(mesh.world, vertex);
  const twins = verticesWithin(mesh, pixelAt(mesh.points, vertex), 0.01).filter((other) =>
    pointAt(mesh.world, other).every((value, axis) => value === world[axis]),
  );
  return gestureDrag('Move vertex', (gesture, { at }) => {
    const to = studio.scene.unpose(node, primitive, vertex, studio.scene.unproject(at, world));
    if (to)
      gesture.preview(
        twins.map((twin) => ({ do: 'move_vertex', mesh: node, primitive, vertex: twin, to })),
      );
  });
}

function aimAtVertex(picked: Vertex, mesh: PlacedMesh, { alt }: Pointer, stage: Stage): Intent {
  return {
    cursor: alt ? 'pointer' : 'move',
    hint: 'Drag the vertex. Alt-click deletes it.',
    draw: (pen) => pen.knob(pixelAt(mesh.points, picked.vertex), alt ? INK.refuse : INK.selected),
    click: () => (alt ? removeVertex(picked) : useTools.setState({ vertex: picked })),
    drag() {
      useTools.setState({ vertex: picked });
      return stage.flat ? slide(picked, mesh, stage) : pull(picked, mesh);
    },
  };
}

function aimAtMesh(art: Spot, pointer: Pointer, stage: Stage): Intent | undefined {
  const { at } = pointer;
  const hit = studio.scene.pick(at, art.name);
  const primitive = hit?.primitive ?? 0;
  const mesh = stage.meshes(art)[primitive];
  if (!mesh) return undefined;
  const away = (vertex: number): number => gap(at, pixelAt(mesh.points, vertex));
  const around = stage.flat
    ? nearest(verticesWithin(mesh, at, OUTSIDE_REACH), Infinity, away)
    : undefined;
  const vertex = around ?? hit?.vertex;
  if (vertex === undefined) return undefined;
  if (away(vertex) < VERTEX_REACH)
    return aimAtVertex({ node: art.name, primitive, vertex }, mesh, pointer, stage);
  if (!hit && studio.scene.pick(at, '')) return undefined;
  return {
    cursor: 'copy',
    hint: 'Click to add a vertex.',
    draw: (pen) => pen.dots([at], 3, INK.selected),
    click() {
      const rest = hit?.rest ?? studio.scene.unpose(art.name, primitive, vertex, stage.placeAt(at));
      if (!rest) return;
      const add: Command = { do: 'add_vertex', mesh: art.name, primitive, at: rest };
      if (studio.run(add, { label: 'Add vertex' })) return;
      useTools.setState({ vertex: { node: art.name, primitive, vertex: mesh.points.length / 2 } });
    },
  };
}

export const meshTool: Tool = {
  id: 'mesh',
  title: 'Edit mesh',
  key: 'M',
  icon: Waypoints,
  hint: 'Click a mesh to edit it. Then drag a vertex, click to add one, or Alt-click to delete one.',
  setupOnly: true,
  shows: 'art',
  Options: MeshOptions,
  enter() {
    if (selectedNodes().some(({ kind }) => kind === 'mesh' || kind === 'picture')) return;
    const meshes = useStudio.getState().outline?.nodes.filter(({ mesh }) => mesh) ?? [];
    const largest = nearest(meshes, 0, ({ mesh }) => -(mesh?.vertices ?? 0));
    if (largest) studio.select([largest.name]);
  },
  aim(pointer, stage) {
    const art = editedMesh(stage);
    const intent = art && aimAtMesh(art, pointer, stage);
    if (intent) return intent;
    const other = studio.scene.pick(pointer.at, '')?.node;
    if (!other) return background(pointer, stage);
    return {
      cursor: 'pointer',
      hint: `Click to edit ${other}.`,
      click() {
        useTools.setState({ vertex: null });
        studio.select([other]);
      },
    };
  },
  draw(pen, stage) {
    const art = editedMesh(stage);
    if (!art) return;
    const { vertex } = useTools.getState();
    stage.meshes(art).forEach((mesh, primitive) => {
      drawWires(pen, mesh, stage.flat);
      if (vertex?.node !== art.name || vertex.primitive !== primitive) return;
      pen.dots([pixelAt(mesh.points, vertex.vertex)], 5, INK.selected);
    });
  },
};
