import { MousePointer2 } from 'lucide-react';
import { type Pixel, type Point, studio, useStudio } from '#model';
import { minus, plus } from '../stage/geometry.ts';
import { isSkinned, type Spot, type Stage } from '../stage/stage.ts';
import { useView } from '../stage/store.ts';
import { carried, dragFreely, dragShaft, dragTip, inSetup, movable, shake } from './posing.ts';
import { aimAtRangeHandle, drawRangeHandles } from './rangeHandles.ts';
import { background, choosing, shownJointAt, take } from './selection.ts';
import { useTools } from './store.ts';
import type { Drag, Intent, Pointer, Tool } from './tool.ts';

/** The art stays still under a joint that moves, so nothing is edited until it is let go. */
function relocate(joint: Spot, from: Pixel): Drag {
  const moved = { name: joint.name, at: joint.at };
  return {
    moved,
    move: ({ at }) => (moved.at = plus(joint.at, minus(at, from))),
    end() {
      const to = carried(joint, joint.at, moved.at);
      const solve = useTools.getState().solveWeights;
      studio.run({ do: 'move_joint', node: joint.name, to, solve }, { label: 'Move joint' });
    },
  };
}

/** Selects a node and drags it, with the rest of any selection that it is part of. */
export function grabbing(spot: Spot, stage: Stage, hint?: string): Intent {
  return {
    ...choosing(spot.name),
    cursor: 'grab',
    hint,
    drag({ at }) {
      take(spot.name);
      return dragFreely(stage.selected.includes(spot) ? movable(stage) : [spot], at);
    },
  };
}

function aimAtJoint(joint: Spot, mod: boolean, stage: Stage): Intent {
  if (joint.kind !== 'bone' || stage.isHandle(joint)) {
    const follower = stage.isHandle(joint) ? 'its limb follows' : 'its ranges pull the others';
    return grabbing(joint, stage, `Drag it, and ${follower}.`);
  }
  const relocates = inSetup() && !mod;
  return {
    ...choosing(joint.name),
    cursor: relocates ? 'move' : 'grab',
    hint: relocates
      ? 'Drag the joint to where the art should bend. Ctrl-drag tries a pose.'
      : 'Drag to pose the limb. With Alt, only the last bone turns.',
    drag({ at }) {
      studio.select([joint.name]);
      return relocates ? relocate(joint, at) : dragTip(joint, at, inSetup());
    },
  };
}

const shaking = (name: string, grabbed: Point, hint: string): Intent => ({
  ...choosing(name),
  cursor: 'grab',
  hint,
  drag: () => shake(grabbed),
});

/** Bones pass under the pointer while a clip plays, and one that is caught by chance must not be keyed. */
function aimAtPlaying(pointer: Pointer, stage: Stage): Intent {
  const { at } = pointer;
  const bone = shownJointAt(at, stage);
  const hit = bone ? { node: bone.name, world: bone.world } : studio.scene.pick(at, '');
  if (!hit) return background(pointer, stage);
  const grabbed = studio.scene.unproject(at, hit.world);
  return shaking(hit.node, grabbed, 'Drag the character to shake it, or pause (Space) to pose it.');
}

export const selectTool: Tool = {
  id: 'select',
  title: 'Select and pose',
  key: 'V',
  icon: MousePointer2,
  hint: {
    setup:
      'Drag a joint to move it, or a bone to try a bend. Scroll zooms; right-drag looks around.',
    animate: 'Drag the character to shake it. While paused, drag a hand, foot or bone to pose it.',
  },
  aim(pointer, stage) {
    if (useStudio.getState().playing) return aimAtPlaying(pointer, stage);
    const { at, mod } = pointer;
    const { bones, ranges } = useView.getState();
    const handle = inSetup() && ranges && aimAtRangeHandle(at, stage);
    if (handle) return handle;
    const joint = bones && stage.jointAt(at);
    if (joint) return aimAtJoint(joint, mod, stage);
    const shaft = bones && stage.shaftAt(at);
    if (shaft) {
      return {
        ...choosing(shaft.owner.name),
        cursor: 'grab',
        hint: inSetup() ? 'Drag to try a bend. It springs back.' : 'Drag to turn the bone.',
        drag(start) {
          studio.select([shaft.owner.name]);
          return dragShaft(shaft, start.at, stage);
        },
      };
    }
    const hit = studio.scene.pick(at, '');
    const art = stage.spot(hit?.node);
    if (!hit || !art) return background(pointer, stage);
    if (!isSkinned(art) && !art.mesh?.pins.length) return grabbing(art, stage, 'Drag to move it.');
    return shaking(art.name, hit.world, 'Drag the character to shake its soft parts.');
  },
  draw(pen, stage) {
    if (inSetup() && useView.getState().ranges) drawRangeHandles(pen, stage);
  },
};
