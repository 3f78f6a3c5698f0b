import { Pin } from 'lucide-react';
import { type Command, type OutlineNode, type Pixel, studio } from '#model';
import { gap, pixelAt } from '../stage/geometry.ts';
import { INK, type Pen } from '../stage/pen.ts';
import type { Spot, Stage } from '../stage/stage.ts';
import { drawBrush, verticesWithin } from './brush.ts';
import { freshNames, make, pointCommand, rubberBand } from './making.ts';
import { PinOptions } from './options/art.tsx';
import { background } from './selection.ts';
import { useTools } from './store.ts';
import type { Intent, Tool } from './tool.ts';

/** Pins the vertices in a circle to a joint, or else to a new control point at its centre. */
function pinning(art: OutlineNode, centre: Pixel, holder: Spot | undefined, stage: Stage): Intent {
  const [mesh] = stage.meshes(art);
  const within = (radius: number): number[] => (mesh ? verticesWithin(mesh, centre, radius) : []);
  const draw = (pen: Pen, radius: number): void => {
    drawBrush(pen, centre, radius, INK.pin);
    if (mesh)
      pen.dots(
        within(radius).map((vertex) => pixelAt(mesh.points, vertex)),
        3,
        INK.pin,
      );
  };
  const pin = (radius: number): void => {
    const vertices = within(radius);
    if (vertices.length === 0)
      return studio.notify('info', 'No vertex is in the circle; make it larger.');
    const to = holder?.name ?? freshNames('pin')[0];
    const commands: Command[] = [{ do: 'pin', mesh: art.name, to, vertices }];
    if (!holder) commands.unshift(pointCommand(to, art.parent, stage.placeAt(centre)));
    make('Pin', commands, to);
  };
  const { radius } = useTools.getState();
  return {
    node: holder?.name,
    cursor: 'crosshair',
    draw: (pen) => draw(pen, radius),
    click: () => pin(radius),
    drag: () =>
      rubberBand(
        centre,
        (pen, to) => draw(pen, gap(centre, to)),
        (to) => pin(gap(centre, to)),
      ),
  };
}

export const pinTool: Tool = {
  id: 'pin',
  title: 'Pin',
  key: 'N',
  icon: Pin,
  hint: 'Click a mesh to pin it to a new point, or to the joint there. Drag to size the pin. Alt-click frees it.',
  setupOnly: true,
  flatOnly: true,
  shows: 'rig',
  Options: PinOptions,
  aim(pointer, stage) {
    const holder = stage.jointAt(pointer.at);
    const held = stage.art.filter(({ mesh }) =>
      mesh?.pins.some(({ node }) => node === holder?.name),
    );
    if (holder && pointer.alt && held.length > 0) {
      const commands = held.map(({ name }): Command => ({
        do: 'unpin',
        mesh: name,
        from: holder.name,
      }));
      return {
        node: holder.name,
        cursor: 'pointer',
        click: () => studio.run(commands, { label: 'Unpin' }),
      };
    }
    const centre = holder?.at ?? pointer.at;
    const under = stage.spot(studio.scene.pick(centre, '')?.node);
    if (under?.kind === 'picture') {
      const hint = 'A picture is rigid. Click it, and make it a mesh first.';
      return {
        node: under.name,
        cursor: 'pointer',
        hint,
        click: () => studio.select([under.name]),
      };
    }
    const art = under ?? (holder && (stage.selected.findLast(({ mesh }) => mesh) ?? held[0]));
    return art ? pinning(art, centre, holder, stage) : background(pointer, stage);
  },
};
