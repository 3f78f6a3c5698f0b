import { Link } from 'lucide-react';
import { type Command, type Pixel, studio } from '#model';
import { INK, type Pen } from '../stage/pen.ts';
import { isArt, isSkinned, type Spot, type Stage } from '../stage/stage.ts';
import { make, rubberBand } from './making.ts';
import { AttachOptions } from './options/rigging.tsx';
import { isAttached } from './roles.ts';
import { background, choosing } from './selection.ts';
import { useTools } from './store.ts';
import type { Tool } from './tool.ts';

/** One point, two that are linked, or a bone. */
type Anchor = [from: Spot, to?: Spot];

function anchorAt(at: Pixel, stage: Stage): Anchor | undefined {
  const joint = stage.jointAt(at);
  if (joint) return [joint];
  const link = stage.linkAt(at);
  if (link) return [link.start, link.end];
  const shaft = stage.shaftAt(at);
  return shaft && [shaft.owner, shaft.end];
}

function drawAnchor(pen: Pen, [from, to]: Anchor): void {
  if (to) pen.line([from.at, to.at], { stroke: INK.selected, width: 5 });
  for (const { at } of to ? [from, to] : [from]) pen.knob(at, INK.selected, 6);
}

/** Glue follows points by expressions, but a bone simply becomes the parent. */
function attach({ name: node, parent }: Spot, [from, to]: Anchor): void {
  const stretch = to !== undefined && useTools.getState().stretch;
  const commands: Command[] = [
    from.kind === 'bone'
      ? { do: 'reparent', node, parent: from.name }
      : { do: 'attach', node, from: from.name, to: to?.name, stretch },
  ];
  if (isAttached({ name: node, parent })) commands.unshift({ do: 'detach', node });
  make('Attach', commands, node);
}

const isFree = (spot: Spot): boolean => (isArt(spot) && !isSkinned(spot)) || spot.kind === 'group';

export const attachTool: Tool = {
  id: 'attach',
  title: 'Attach',
  key: 'A',
  icon: Link,
  hint: 'Drag from a picture to the link, point or bone that it should follow; or click one, then the other.',
  setupOnly: true,
  shows: 'rig',
  Options: AttachOptions,
  aim(pointer, stage) {
    const { at } = pointer;
    const chosen = stage.selected.findLast(isFree);
    const anchor = anchorAt(at, stage);
    if (chosen && anchor) {
      return {
        cursor: 'alias',
        hint: `Click to attach ${chosen.name} here.`,
        draw: (pen) => drawAnchor(pen, anchor),
        click: () => attach(chosen, anchor),
      };
    }
    const art = stage.spot(studio.scene.pick(at, '')?.node);
    if (!art) return background(pointer, stage);
    if (!isFree(art)) {
      return {
        cursor: 'not-allowed',
        hint: `${art.name} follows its bones already, by its weights.`,
      };
    }
    const draw = (pen: Pen, to: Pixel): void => {
      const found = anchorAt(to, stage);
      if (found) drawAnchor(pen, found);
      pen.line([at, to], { stroke: INK.plain, dash: [5] });
      pen.knob(at, INK.selected);
    };
    const end = (to: Pixel): void => {
      const found = anchorAt(to, stage);
      if (found) attach(art, found);
    };
    return { ...choosing(art.name), cursor: 'pointer', drag: () => rubberBand(at, draw, end) };
  },
};
