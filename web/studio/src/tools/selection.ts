import { type OutlineNode, type Pixel, studio, useStudio } from '#model';
import { faded, INK } from '../stage/pen.ts';
import { isSkinned, type Spot, type Stage } from '../stage/stage.ts';
import { useView } from '../stage/store.ts';
import { steer } from './navigation.ts';
import type { Drag, Intent, Pointer } from './tool.ts';

export const selectedNodes = (): OutlineNode[] =>
  useStudio.getState().selection.flatMap((name) => studio.node(name) ?? []);

/** The node that was selected last, kept up to date. */
export const useSelectedNode = (): OutlineNode | undefined =>
  useStudio(({ outline, selection }) =>
    outline?.nodes.find(({ name }) => name === selection.at(-1)),
  );

/** The click that selects a node, or with Shift adds or drops it. */
export const choosing = (name: string): Pick<Intent, 'node' | 'click'> => ({
  node: name,
  click: ({ shift }) => studio.select([name], shift ? 'toggle' : 'replace'),
});

/** Selects a node as a drag of it begins, keeping any selection that it is part of. */
export function take(name: string): void {
  if (!useStudio.getState().selection.includes(name)) studio.select([name]);
}

/** The joint there, or the one that turns the bone there, unless bones are hidden. */
export const shownJointAt = (at: Pixel, stage: Stage): Spot | undefined =>
  useView.getState().bones ? (stage.jointAt(at) ?? stage.shaftAt(at)?.owner) : undefined;

/** What a handle there would move: a joint, a bone, rigid art, or the bone that moves skinned art. */
export function moverAt(at: Pixel, stage: Stage): Spot | undefined {
  const joint = shownJointAt(at, stage);
  if (joint) return joint;
  const hit = studio.scene.pick(at, '');
  const art = stage.spot(hit?.node);
  if (!hit || !art || !isSkinned(art)) return art;
  return stage.spot(studio.scene.weights(hit.node, hit.primitive, hit.vertex)[0]?.joint);
}

function marquee(start: Pointer, stage: Stage): Drag {
  const [x, y] = start.at;
  let corner = start.at;
  return {
    move: ({ at }) => (corner = at),
    end() {
      const inside = stage.joints.filter(
        ({ at }) =>
          (at[0] - x) * (at[0] - corner[0]) <= 0 && (at[1] - y) * (at[1] - corner[1]) <= 0,
      );
      studio.select(
        inside.map(({ name }) => name),
        start.shift ? 'add' : 'replace',
      );
    },
    draw: (pen) =>
      pen.shape(
        { fill: faded(INK.selected, 0.12), stroke: INK.selected, width: 1, rim: false },
        (path) => path.rect(x, y, corner[0] - x, corner[1] - y),
      ),
  };
}

/** On nothing, a click clears the selection, and a drag orbits a model or else selects in a box. */
export function background({ shift }: Pointer, stage: Stage): Intent {
  return {
    cursor: 'default',
    click: () => shift || studio.select([]),
    drag: stage.flat || shift ? (start) => marquee(start, stage) : steer('orbit').drag,
  };
}
