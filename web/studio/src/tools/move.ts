import { Move } from 'lucide-react';
import { studio } from '#model';
import { bearing, polar, stepped } from '../stage/geometry.ts';
import { INK, type Pen } from '../stage/pen.ts';
import { aimPastGizmo, type Arm, armAt, armsOf, drawHub, isOnHub, WORLD_AXES } from './gizmo.ts';
import { dragFreely, dragNodes, movable } from './posing.ts';
import type { Tool } from './tool.ts';

function drawArrow(pen: Pen, { from, to, colour }: Arm, lit = false): void {
  const heading = bearing(from, to);
  const size = lit ? 8 : 6.5;
  pen.line([polar(from, heading, 9), to], { stroke: colour, width: lit ? 3.5 : 2.5 });
  pen.polygon(
    [0, 130, 230].map((turn) => polar(to, heading + turn, size)),
    { fill: lit ? INK.plain : colour, stroke: colour },
  );
}

export const moveTool: Tool = {
  id: 'move',
  title: 'Move',
  key: 'T',
  icon: Move,
  hint: 'Click a part, then drag an arrow or the square. All below it comes along.',
  aim(pointer, stage) {
    const spots = movable(stage);
    const lead = spots.at(-1);
    if (lead && isOnHub(pointer.at, lead)) {
      return {
        cursor: 'move',
        draw: (pen) => drawHub(pen, lead.at, true),
        drag: ({ at }) => dragFreely(spots, at),
      };
    }
    const arm = lead && armAt(pointer.at, armsOf(lead, WORLD_AXES));
    if (!arm) return aimPastGizmo(pointer, stage, dragFreely);
    return {
      cursor: 'grab',
      draw: (pen) => drawArrow(pen, arm, true),
      drag(start) {
        const grabbed = studio.scene.alongAxis(start.at, lead.world, arm.axis);
        return dragNodes(spots, ({ at }) =>
          stepped(studio.scene.alongAxis(at, lead.world, arm.axis), grabbed, -1),
        );
      },
    };
  },
  draw(pen, stage) {
    const lead = movable(stage).at(-1);
    if (!lead) return;
    for (const arm of armsOf(lead, WORLD_AXES)) drawArrow(pen, arm);
    drawHub(pen, lead.at, false);
  },
};
