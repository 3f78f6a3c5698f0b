import { Lasso } from 'lucide-react';
import { type Pixel, studio, useStudio } from '#model';
import { encloses, gap, nearest } from '../stage/geometry.ts';
import { drawArtOutline } from '../stage/overlays/art.ts';
import { drawBone } from '../stage/overlays/rig.ts';
import { faded, INK } from '../stage/pen.ts';
import type { Stage } from '../stage/stage.ts';
import { cutLimb, LassoOptions } from './options/limbs.tsx';
import { limbsOf } from './roles.ts';
import { moverAt } from './selection.ts';
import { useTools } from './store.ts';
import type { Drag, Tool } from './tool.ts';

const limbWith = (bone: string | undefined): string | undefined =>
  limbsOf(useStudio.getState().outline).find(({ bones }) => bone && bones.includes(bone))?.name;

/** The limb that has the greatest share of its joints in a loop. */
function limbWithin(path: readonly Pixel[], stage: Stage): string | undefined {
  return nearest(limbsOf(stage.outline), -1e-3, ({ bones, tip }) => {
    const joints = [...bones, tip].flatMap((name) => stage.spot(name) ?? []);
    return -joints.filter(({ at }) => encloses(path, at)).length / joints.length;
  })?.name;
}

function loop(from: Pixel, stage: Stage): Drag {
  const path = [from];
  return {
    move: ({ at }) => gap(at, path.at(-1) ?? from) > 3 && path.push(at),
    draw: (pen) =>
      pen.polygon(path, { fill: faded(INK.selected, 0.2), stroke: INK.plain, dash: [5] }),
    end() {
      if (path.length < 3) return;
      const limb = useTools.getState().limb ?? limbWithin(path, stage);
      const outline = path.map((at) => stage.placeAt(at).slice(0, 2));
      if (limb) cutLimb(limb, outline);
      else studio.notify('info', 'No limb is in that loop. To add one, choose its name first.');
    },
  };
}

export const lassoTool: Tool = {
  id: 'lasso',
  title: 'Cut a limb',
  key: 'L',
  icon: Lasso,
  hint: 'Draw right round a limb to say where it is cut from the body. Where two overlap, click one first.',
  setupOnly: true,
  flatOnly: true,
  shows: 'art',
  Options: LassoOptions,
  enter: () => useTools.setState({ limb: limbWith(useStudio.getState().selection.at(-1)) ?? null }),
  aim({ at }, stage) {
    const { limb } = useTools.getState();
    const under = limbWith(moverAt(at, stage)?.name);
    return {
      cursor: 'crosshair',
      draw: (pen) => under && under !== limb && pen.label(at, under),
      click: () => useTools.setState({ limb: under ?? null }),
      drag: stage.outline.creature?.skin ? () => loop(at, stage) : undefined,
    };
  },
  draw(pen, stage) {
    for (const { name, bones, art } of limbsOf(stage.outline)) {
      const chosen = name === useTools.getState().limb;
      const part = stage.spot(art);
      if (part) drawArtOutline(pen, stage, part, chosen ? INK.selected : faded(INK.plain, 0.7));
      for (const { owner, end } of stage.shafts) {
        if (bones.includes(owner.name))
          drawBone(pen, owner.at, end.at, chosen ? INK.selected : INK.plain);
      }
    }
  },
};
