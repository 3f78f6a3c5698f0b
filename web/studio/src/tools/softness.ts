import { Wind } from 'lucide-react';
import { studio } from '#model';
import { drawHeat } from '../stage/overlays/heat.ts';
import { artUnderBrush, drawBrush, meshesInOrder, MODE_INK, modeOf, paintStroke } from './brush.ts';
import { SoftnessOptions } from './options/art.tsx';
import { shake } from './posing.ts';
import { useTools } from './store.ts';
import type { Tool } from './tool.ts';

export const softnessTool: Tool = {
  id: 'softness',
  title: 'Paint softness',
  key: 'J',
  icon: Wind,
  hint: 'Drag to paint what should wobble. Alt firms, Shift smooths, Ctrl-drag shakes the character.',
  flatOnly: true,
  shows: 'art',
  Options: SoftnessOptions,
  enter: () => studio.pause(),
  aim(pointer, stage) {
    const { at, mod } = pointer;
    if (mod) return { cursor: 'grab', drag: () => shake(stage.placeAt(at)) };
    const { radius } = useTools.getState();
    return {
      cursor: 'crosshair',
      eager: true,
      draw: (pen) => drawBrush(pen, at, radius, MODE_INK[modeOf(pointer)]),
      drag(start) {
        const meshes = meshesInOrder(stage);
        const art =
          artUnderBrush(at, meshes, stage) ??
          stage.selected.findLast(({ mesh }) => mesh) ??
          meshes[0];
        if (!art) return { move: () => undefined };
        const stroke = paintStroke('Paint softness', { do: 'paint_softness' }, art, start, stage);
        stroke.move(start);
        return stroke;
      },
    };
  },
  drawOnArt(pen, stage) {
    drawHeat(pen, stage, 'softness', () =>
      meshesInOrder(stage).flatMap((node) =>
        stage.meshes(node).map((mesh) => ({ mesh, values: studio.scene.softness(node.name) })),
      ),
    );
  },
};
