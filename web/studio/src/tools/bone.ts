import { Bone } from 'lucide-react';
import { type Command, type Pixel, type Point, studio } from '#model';
import { between, shareAlong, stepped } from '../stage/geometry.ts';
import { drawBone } from '../stage/overlays/rig.ts';
import { INK } from '../stage/pen.ts';
import type { Shaft, Spot, Stage } from '../stage/stage.ts';
import { freshNames, make, rubberBand } from './making.ts';
import { BoneOptions } from './options/rigging.tsx';
import { drawLink } from './point.ts';
import { choosing } from './selection.ts';
import { useTools } from './store.ts';
import type { Drag, Intent, Tool } from './tool.ts';

function addJoint(name: string, where: { at: Point; parent?: string; before?: string }): Command {
  return { do: 'add_joint', name, ...where, solve: useTools.getState().solveWeights };
}

/** From a joint, or else from a new one, which hangs from the selected bone or group. */
function drawNewBone(from: Pixel, joint: Spot | undefined, stage: Stage): Drag {
  const holder = stage.selected.findLast(({ kind }) => kind === 'bone' || kind === 'group');
  const start = joint?.world ?? stage.placeAt(from, holder?.world);
  return rubberBand(
    from,
    (pen, to) => {
      drawBone(pen, from, to, INK.selected);
      pen.dots([from, to], 4, INK.plain);
    },
    (to) => {
      const [first, second] = freshNames('bone');
      const tip = joint ? first : second;
      const commands = [
        addJoint(tip, { parent: joint?.name ?? first, at: stage.placeAt(to, start) }),
      ];
      if (!joint) commands.unshift(addJoint(first, { parent: holder?.name, at: start }));
      make('Draw bone', commands, tip);
    },
  );
}

function split({ owner, end }: Shaft, at: Pixel): Intent {
  const share = shareAlong(at, owner.at, end.at);
  return {
    cursor: 'copy',
    hint: 'Click to add a joint here.',
    draw: (pen) => pen.knob(between(owner.at, end.at, share), INK.selected),
    click() {
      const [name] = freshNames('bone');
      const place = stepped(owner.world, stepped(end.world, owner.world, -1), share);
      make('Add joint', [addJoint(name, { before: end.name, at: place })], name);
    },
  };
}

export const boneTool: Tool = {
  id: 'bone',
  title: 'Draw bones',
  key: 'B',
  icon: Bone,
  hint: 'Drag to draw a bone; start on a joint to go on from it. Click a bone to add a joint.',
  setupOnly: true,
  shows: 'rig',
  Options: BoneOptions,
  aim({ at }, stage) {
    if (useTools.getState().boneKind === 'pair') {
      const point = stage.jointAt(at, ({ kind }) => kind === 'point');
      return {
        ...(point && choosing(point.name)),
        cursor: 'crosshair',
        hint: 'Drag to draw two control points that keep their distance.',
        drag: () => drawLink(point ?? at, 0, stage),
      };
    }
    const joint = stage.jointAt(at, ({ kind }) => kind === 'bone');
    const drag = (): Drag => drawNewBone(joint?.at ?? at, joint, stage);
    if (joint) {
      const hint = 'Drag to grow a bone from this joint. Click it, then Delete, to remove it.';
      return { ...choosing(joint.name), cursor: 'crosshair', hint, drag };
    }
    const shaft = stage.shaftAt(at);
    return {
      cursor: 'crosshair',
      click: () => studio.select([]),
      ...(shaft && split(shaft, at)),
      drag,
    };
  },
};
