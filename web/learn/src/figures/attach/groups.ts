import type { Engine, Snapshot, Vec2 } from '#engine';
import { type Command, nodeOf, writeScript } from '#engine/script';
import {
  button,
  carried,
  controls,
  equation,
  handle,
  html,
  matrix,
  type Plane,
  readouts,
  type TemplateResult,
  tuple,
} from '#kit';
import { addCreature, drawCreature } from './creature.ts';
import { drawFrame } from './frames.ts';

/** Each hangs under the one before it, and the creature under the last. */
const GROUPS = [
  { name: 'A', colour: 'red', offset: [0.5, 0.5], rotate: 30, scale: 1 },
  { name: 'B', colour: 'green', offset: [2, 1.5], rotate: -20, scale: 1 },
  { name: 'C', colour: 'blue', offset: [1.5, -1.5], rotate: -30, scale: 0.9 },
  { name: 'D', colour: 'purple', offset: [1.5, 1.5], rotate: 25, scale: 0.8 },
] as const;
type Group = (typeof GROUPS)[number];

export interface Nest {
  turns: Record<Group['name'], number>;
  /** How many of the outer groups have been multiplied into the next. */
  collapsed: number;
}

const LAST = GROUPS.length - 1;
/** Where on its x axis a group is turned by. */
const LEVER: Vec2 = [1.25, 0];

export function newNest(): Nest {
  const [A, B, C, D] = GROUPS;
  return { turns: { A: A.rotate, B: B.rotate, C: C.rotate, D: D.rotate }, collapsed: 0 };
}

function pose(engine: Engine, { turns, collapsed }: Nest): Snapshot {
  const groups = GROUPS.map(({ name, offset, scale }, i): Command => {
    const parent = GROUPS[i - 1]?.name;
    return {
      do: 'add',
      kind: 'group',
      name,
      parent,
      offset,
      rotate: turns[name],
      scale: [scale, scale],
    };
  });
  const collapses = GROUPS.slice(0, collapsed).flatMap(({ name }, i) => [
    { do: 'reparent', node: GROUPS[i + 1]?.name },
    { do: 'remove', node: name },
  ]);
  const creature = addCreature({ parent: 'D', offset: [1.3, 1.6], rotate: 0 });
  return engine.runScript(writeScript([...groups, ...creature, ...collapses]));
}

/** The groups that are left, the first of them named after all that it has swallowed. */
function remaining({ collapsed }: Nest): (Group & { title: string })[] {
  const swallowed = GROUPS.slice(0, collapsed + 1).map(({ name }) => name);
  const first = collapsed === LAST ? 'X' : swallowed.join('·');
  return GROUPS.slice(collapsed).map((group, i) => ({ ...group, title: i ? group.name : first }));
}

function lever(
  engine: Engine,
  plane: Plane,
  nest: Nest,
  posed: Snapshot,
  { name, colour }: Group,
): TemplateResult {
  const { world, place } = nodeOf(posed, name);
  const at = carried(engine, world, LEVER);
  const bearing = (to: Vec2): number => engine.heading(engine.difference(to, place));
  // A move may come before the next drawing, so it counts from the turn that was drawn.
  const unturned = bearing(at) - nest.turns[name];
  return handle(plane, {
    at,
    label: `Turn ${name}`,
    colour,
    onMove: (to) => (nest.turns[name] = Math.round(bearing(to) - unturned)),
    onNudge: ([right, up]) => (nest.turns[name] += 5 * (right + up)),
  });
}

export function viewNest(engine: Engine, nest: Nest, plane: Plane): TemplateResult {
  const posed = pose(engine, nest);
  const groups = remaining(nest);
  const places = groups.map(({ name }) => nodeOf(posed, name).place);
  const stage = plane.stage(
    'A creature inside nested groups, each drawn as a pair of axes',
    plane.grid(1),
    drawCreature(plane, posed),
    plane.line([[0, 0], ...places], 'muted thin dashed'),
    groups.map(({ name, title, colour }) => {
      const { world, place } = nodeOf(posed, name);
      return [drawFrame(engine, plane, world, colour), plane.label(place, title, colour, [0, -16])];
    }),
    groups.map((group) => lever(engine, plane, nest, posed, group)),
  );
  const factors = groups.flatMap(({ name, title, colour }) => [
    '·',
    matrix(title, nodeOf(posed, name).local, { colour }),
  ]);
  const product = nest.collapsed < LAST ? ['=', matrix('X', nodeOf(posed, 'D').world)] : [];
  return html`${stage}
  ${controls(
    button('Collapse', () => (nest.collapsed += 1), nest.collapsed === LAST),
    button('Expand', () => (nest.collapsed -= 1), nest.collapsed === 0),
  )}
  ${equation(...factors.slice(1), ...product)}
  ${readouts(['groups', `${groups.length}`], ['tail', tuple(nodeOf(posed, 'tip').place)])}`;
}

export function describeNest(engine: Engine, nest: Nest): string {
  const titles = remaining(nest).map(({ title }) => title);
  const tip = tuple(nodeOf(pose(engine, nest), 'tip').place);
  return `The creature hangs under ${titles.join(', then ')}. The end of its tail is at ${tip}.`;
}
