import { Paintbrush } from 'lucide-react';
import { studio, useStudio } from '#model';
import { pixelAt } from '../stage/geometry.ts';
import { drawHeat } from '../stage/overlays/heat.ts';
import { INK } from '../stage/pen.ts';
import { isSkinned } from '../stage/stage.ts';
import { artUnderBrush, drawBrush, meshesInOrder, MODE_INK, modeOf, paintStroke } from './brush.ts';
import { WeightsOptions } from './options/weights.tsx';
import { dragShaft, dragTip, inSetup } from './posing.ts';
import { paintedJoint } from './roles.ts';
import { choosing, selectedNodes } from './selection.ts';
import { useTools } from './store.ts';
import type { Intent, Tool } from './tool.ts';

const currentJoint = (): string | undefined => paintedJoint(useStudio.getState());

export const weightsTool: Tool = {
  id: 'weights',
  title: 'Paint weights',
  key: 'W',
  icon: Paintbrush,
  hint: 'Click a bone, then drag to paint; click the art for its split. Alt subtracts, Shift smooths, Ctrl-drag bends.',
  shows: 'bones',
  Options: WeightsOptions,
  enter() {
    studio.pause();
    const first = useStudio.getState().outline?.nodes.find(isSkinned)?.mesh?.joints[0];
    if (first && selectedNodes().length === 0) studio.select([first]);
  },
  aim(pointer, stage) {
    const { at, mod } = pointer;
    const tip = stage.jointAt(at, ({ kind }) => kind === 'bone');
    const shaft = stage.shaftAt(at);
    if (mod && tip) {
      return { node: tip.name, cursor: 'grab', drag: () => dragTip(tip, at, inSetup()) };
    }
    if (mod && shaft) {
      return { node: shaft.owner.name, cursor: 'grab', drag: () => dragShaft(shaft, at, stage) };
    }

    const { radius, locked } = useTools.getState();
    const joint = currentJoint();
    const intent: Intent = {
      cursor: 'crosshair',
      draw: (pen) => drawBrush(pen, at, radius, MODE_INK[modeOf(pointer)]),
      click() {
        const hit = studio.scene.pick(at, '');
        const art = stage.spot(hit?.node);
        useTools.setState({ vertex: art && isSkinned(art) ? hit : null });
        if (art && !isSkinned(art)) studio.select([art.name]);
      },
    };
    const bone = tip ?? shaft?.owner;
    if (bone) Object.assign(intent, choosing(bone.name));
    if (!joint) return intent;
    intent.drag = (start) => {
      const meshes = meshesInOrder(stage);
      const own = meshes.filter(({ mesh }) => mesh?.joints.includes(joint));
      const art = artUnderBrush(at, meshes, stage) ?? own.at(-1);
      if (!art) return { move: () => undefined };
      const command = {
        do: 'paint_weights' as const,
        joint,
        locked: locked.filter((name) => studio.node(name)),
      };
      return paintStroke('Paint weights', command, art, start, stage);
    };
    return intent;
  },
  drawOnArt(pen, stage) {
    const joint = currentJoint();
    if (!joint) return;
    drawHeat(pen, stage, `weights of ${joint}`, () =>
      meshesInOrder(stage).flatMap((node) =>
        stage.meshes(node).map((mesh, primitive) => ({
          mesh,
          values: studio.scene.jointWeights(node.name, primitive, joint),
        })),
      ),
    );
  },
  draw(pen, stage) {
    const { vertex } = useTools.getState();
    const node = stage.spot(vertex?.node);
    const mesh = vertex && node && stage.meshes(node)[vertex.primitive];
    if (mesh) pen.knob(pixelAt(mesh.points, vertex.vertex), INK.keep);
  },
};
