import { Eraser } from 'lucide-react';
import { type Command, type OutlineNode, type Pixel, studio } from '#model';
import { gap } from '../stage/geometry.ts';
import { drawArtOutline } from '../stage/overlays/art.ts';
import { drawOriginal } from '../stage/overlays/original.ts';
import { faded, INK } from '../stage/pen.ts';
import type { Stage } from '../stage/stage.ts';
import { artUnderBrush, drawBrush, meshesInOrder, verticesWithin } from './brush.ts';
import { CutOutOptions } from './options/art.tsx';
import { type ToolState, useTools } from './store.ts';
import type { Drag, Tool } from './tool.ts';

/** How far a colour may be from the first under the brush, as a share of the whole range. */
const SIMILAR = 0.14;
const MODE_INK = { keep: INK.keep, remove: INK.refuse };

type Mode = ToolState['cutMode'];

/** Erasing goes through every part under the stroke, and what is kept joins the nearest one. */
function struckArt(mode: Mode, path: readonly Pixel[], stage: Stage): OutlineNode[] {
  const meshes = meshesInOrder(stage);
  const { radius } = useTools.getState();
  if (mode === 'remove') {
    return meshes.filter((node) =>
      path.some(
        (at) =>
          studio.scene.pick(at, node.name) ??
          stage.meshes(node).some((mesh) => verticesWithin(mesh, at, radius).length > 0),
      ),
    );
  }
  let found: OutlineNode | undefined;
  for (const at of path) found ??= artUnderBrush(at, meshes, stage);
  found ??= meshes.find(
    (node) => stage.outline.pictures[stage.meshes(node)[0]?.picture ?? -1]?.cut,
  );
  return found ? [found] : [];
}

/** Tracing the mesh again takes a moment, so it waits for the end of the stroke. */
function stroke(mode: Mode, from: Pixel, stage: Stage): Drag {
  const { radius, similarOnly } = useTools.getState();
  const path = [from];
  return {
    move: ({ at }) => gap(at, path.at(-1) ?? from) > 2 && path.push(at),
    draw(pen) {
      pen.line([from, ...path], {
        stroke: faded(MODE_INK[mode], 0.45),
        width: 2 * radius,
        rim: false,
      });
      drawBrush(pen, path.at(-1) ?? from, radius, MODE_INK[mode]);
    },
    end() {
      // A creature that is cut into limbs is corrected as a whole, and then cut again.
      const { skin, chains = [] } = stage.outline.creature ?? {};
      const pieces = skin ? chains.flatMap(({ art }) => art ?? []) : [];
      const struck = struckArt(mode, path, stage).map(({ name }) => name);
      const meshes = new Set(struck.map((name) => (skin && pieces.includes(name) ? skin : name)));
      const commands = [...meshes].map((mesh): Command => ({
        do: 'correct_cut_out',
        mesh,
        mode,
        path: path.map((at) => stage.placeAt(at).slice(0, 2)),
        radius: radius * studio.scene.pixelSize([0, 0, 0]),
        tolerance: similarOnly ? SIMILAR : 1,
      }));
      if (commands.length === 0) return;
      const label = 'Correct the cut-out';
      if (pieces.length > 0) void studio.runInBackground(commands, label);
      else studio.run(commands, { label });
    },
  };
}

export const cutOutTool: Tool = {
  id: 'cutOut',
  title: 'Correct the cut-out',
  key: 'E',
  icon: Eraser,
  hint: 'Brush away what is not the character, or with Alt bring back what is. The mesh and weights follow.',
  setupOnly: true,
  flatOnly: true,
  shows: 'art',
  Options: CutOutOptions,
  aim({ at, alt }, stage) {
    const { radius, cutMode } = useTools.getState();
    const mode = alt === (cutMode === 'keep') ? 'remove' : 'keep';
    return {
      cursor: 'crosshair',
      eager: true,
      draw: (pen) => drawBrush(pen, at, radius, MODE_INK[mode]),
      drag: () => stroke(mode, at, stage),
    };
  },
  drawUnder: (pen, stage) => pen.faintly(0.3, () => drawOriginal(pen, stage)),
  draw(pen, stage) {
    for (const node of meshesInOrder(stage)) drawArtOutline(pen, stage, node, INK.selected);
  },
};
