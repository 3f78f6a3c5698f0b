/** What nodes are to the rig, as both the tools and their options need to know. */
import type { Creature, Outline, OutlineNode, StudioState } from '#model';
import { isArt, isLimb } from '../stage/stage.ts';

export interface Limit {
  hinge?: number[];
  angle?: [number, number];
  swing?: number;
}

export const limitOf = (bone: OutlineNode): Limit | undefined =>
  (bone.settings.limit as Limit | null) ?? undefined;

/** Whether it hangs from the group that `attach` makes. */
export const isAttached = ({ name, parent }: Pick<OutlineNode, 'name' | 'parent'>): boolean =>
  parent?.startsWith(`${name}Matrix`) ?? false;

/** The chains that can come apart from the body of a creature that was rigged from one picture. */
export function limbsOf(outline: Outline | null): Creature['chains'] {
  const chains = outline?.creature?.skin ? outline.creature.chains : [];
  return chains.filter(isLimb);
}

/** The selected node, unless it is art. A tip that moves nothing stands for the bone that it ends. */
export function paintedJoint({ outline, selection }: StudioState): string | undefined {
  const nodes = outline?.nodes ?? [];
  const node = nodes.find(({ name }) => name === selection.at(-1));
  if (!node || node.kind === 'ik') return undefined;
  if (isArt(node)) return node.mesh?.joints[0];
  const isTip = node.kind === 'bone' && node.children.length === 0;
  const moves = (name: string | null): boolean =>
    nodes.some(({ mesh }) => name !== null && mesh?.joints.includes(name));
  return isTip && !moves(node.name) && moves(node.parent) ? (node.parent ?? undefined) : node.name;
}
