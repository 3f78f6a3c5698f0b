import { Crosshair } from 'lucide-react';
import { type Command, type Pixel, studio } from '#model';
import { gap, nearest } from '../stage/geometry.ts';
import { drawBone, drawTarget } from '../stage/overlays/rig.ts';
import { INK, type Pen } from '../stage/pen.ts';
import type { Spot, Stage } from '../stage/stage.ts';
import { aimAtLimitHandle, drawLimits } from './limitHandles.ts';
import { make, pointCommand, rubberBand } from './making.ts';
import { IkOptions } from './options/rigging.tsx';
import { grabbing } from './select.ts';
import { background, choosing } from './selection.ts';
import { useTools } from './store.ts';
import type { Intent, Tool } from './tool.ts';

/** A joint, and the bones straight above it. */
function bonesFrom(tip: Spot, stage: Stage): Spot[] {
  const line = stage.lineage(tip);
  const stop = line.findIndex(({ kind }) => kind !== 'bone');
  return stop < 0 ? line : line.slice(0, stop);
}

function drawChain(pen: Pen, chain: readonly Spot[]): void {
  chain.forEach(({ at }, i) => {
    const end = chain[i - 1];
    if (end) drawBone(pen, at, end.at, INK.ik);
    else drawTarget(pen, at, INK.ik);
  });
}

/** The target hangs beside the skeleton, so that it goes where the character does. */
function addChain(chain: readonly Spot[], stage: Stage): void {
  const [tip, root] = [chain[0], chain.at(-1)];
  if (!tip || !root) return;
  const holder = bonesFrom(tip, stage).at(-1)?.parent ?? null;
  const target = studio.unusedName(`${tip.name}_target`);
  const name = studio.unusedName(`${tip.name}_ik`);
  const ik: Command = { do: 'ik', name, root: root.name, tip: tip.name, target };
  make('Add IK', [pointCommand(target, holder, tip.world), ik], target);
}

function aimAtTip(tip: Spot, bones: readonly Spot[], stage: Stage): Intent {
  const usual = bones.slice(0, useTools.getState().chainBones + 1);
  const reaching = (at: Pixel): Spot[] => {
    const root = nearest(bones.slice(1), Infinity, (bone) => gap(at, bone.at));
    return root ? bones.slice(0, bones.indexOf(root) + 1) : usual;
  };
  return {
    node: tip.name,
    cursor: 'copy',
    hint: 'Click to give this joint a target, or drag up the limb to the last bone that should turn.',
    draw: (pen) => drawChain(pen, usual),
    click: () => addChain(usual, stage),
    drag: () =>
      rubberBand(
        tip.at,
        (pen, at) => drawChain(pen, reaching(at)),
        (at) => addChain(reaching(at), stage),
      ),
  };
}

export const ikTool: Tool = {
  id: 'ik',
  title: 'IK and limits',
  key: 'I',
  icon: Crosshair,
  hint: 'Click the joint at the end of a limb to add IK. Click a bone to limit how far it turns.',
  setupOnly: true,
  shows: 'rig',
  Options: IkOptions,
  aim(pointer, stage) {
    const { at } = pointer;
    const handle = aimAtLimitHandle(at, stage);
    if (handle) return handle;
    const joint = stage.jointAt(at);
    const chain = stage.chains.find(({ joints }) => joints[0] === joint);
    const target = joint && stage.isHandle(joint) ? joint : chain?.target;
    if (target) return grabbing(target, stage, 'Drag it, and its limb follows.');
    const bones = joint ? bonesFrom(joint, stage) : [];
    const held = stage.chains.some(({ joints }) => joint && joints.includes(joint));
    if (joint && bones.length > 1 && !held) return aimAtTip(joint, bones, stage);
    const bone = joint ?? stage.shaftAt(at)?.owner;
    return bone ? { ...choosing(bone.name), cursor: 'pointer' } : background(pointer, stage);
  },
  draw: drawLimits,
};
