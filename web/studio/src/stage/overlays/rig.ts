import { type Pixel, studio } from '#model';
import { clamp } from '#ui';
import { bearing, between, gap, pixelAt, polar } from '../geometry.ts';
import { faded, INK, type Pen } from '../pen.ts';
import { isArt, type Spot, type Stage, TARGET_RADIUS } from '../stage.ts';
import { useView } from '../store.ts';
import { drawArtOutline } from './art.ts';
import { drawRange } from './ranges.ts';

export interface RigLook {
  /** `rig` shows bones even if they are turned off, `bones` that alone, and `art` hides them. */
  shows: 'rig' | 'bones' | 'art' | undefined;
  hovered: string | undefined;
  /** A joint that is on its way somewhere else. */
  moved: { name: string; at: Pixel } | undefined;
}

export function drawBone(pen: Pen, from: Pixel, to: Pixel, colour: string): void {
  const length = gap(from, to);
  const half = clamp(length * 0.09, 1.5, 5);
  const shoulder = between(from, to, Math.min(0.25, 12 / length));
  const side = bearing(from, to) + 90;
  pen.polygon([from, polar(shoulder, side, half), to, polar(shoulder, side, -half)], {
    fill: faded(colour, 0.8),
    stroke: INK.rim,
    width: 1,
    rim: false,
  });
}

export function drawPoint(pen: Pen, at: Pixel, colour: string, fixed = false): void {
  const corners = [0, 90, 180, 270].map((turn) => polar(at, turn + (fixed ? 45 : 0), 7));
  pen.polygon(corners, { fill: colour, stroke: INK.plain });
}

export function drawTarget(pen: Pen, at: Pixel, colour: string): void {
  pen.circle(at, TARGET_RADIUS, { fill: faded(colour, 0.2), stroke: colour, width: 2.5 });
}

function drawPins(pen: Pen, stage: Stage): void {
  for (const node of stage.art) {
    for (const pin of node.mesh?.pins ?? []) {
      const [mesh] = stage.meshes(node);
      const holder = stage.spot(pin.node);
      if (!mesh || !holder) continue;
      const places = pin.vertices.map((vertex) => pixelAt(mesh.points, vertex));
      pen.shape({ stroke: faded(INK.pin, 0.45), width: 1, rim: false }, (path) => {
        for (const place of places) {
          path.moveTo(...holder.at);
          path.lineTo(...place);
        }
      });
      pen.dots(places, 2.5, INK.pin);
    }
  }
}

function drawCollider(pen: Pen, spot: Spot, colour: string): void {
  const place = (x: number, y: number): Pixel | null => {
    const world = studio.scene.toWorld(spot.name, [x, y, 0]);
    return world && studio.scene.project(world);
  };
  const style = { stroke: colour, dash: [5, 4] };
  const { shape, radius, tip } = spot.settings;
  if (shape === 'ground') {
    const heading = bearing(spot.at, place(1, 0) ?? spot.at);
    pen.line([polar(spot.at, heading, -4000), polar(spot.at, heading, 4000)], style);
    return;
  }
  const size = gap(spot.at, place(Number(radius), 0) ?? spot.at);
  const end = shape === 'capsule' && Array.isArray(tip) && place(Number(tip[0]), Number(tip[1]));
  const turn = (-bearing(spot.at, end || spot.at) * Math.PI) / 180 + Math.PI / 2;
  pen.shape(style, (path) => {
    path.arc(...spot.at, size, turn, turn + Math.PI);
    path.arc(...(end || spot.at), size, turn + Math.PI, turn);
    path.closePath();
  });
}

function drawSkeleton(pen: Pen, stage: Stage, look: RigLook): void {
  const place = (spot: Spot): Pixel => (look.moved?.name === spot.name ? look.moved.at : spot.at);
  const colour = (spot: Spot, usual: string): string =>
    stage.selected.includes(spot) ? INK.selected : spot.name === look.hovered ? INK.hovered : usual;
  const held = new Set(stage.chains.flatMap(({ joints }) => joints.slice(1)));
  for (const { owner, end } of stage.ties) {
    pen.line([place(owner), place(end)], {
      stroke: colour(owner, INK.plain),
      width: 1,
      dash: [2, 4],
    });
  }
  // Joints shrink with their bones, or a hand seen from afar would be one white blot.
  const room = new Map<Spot, number>();
  for (const { owner, end } of stage.shafts) {
    drawBone(pen, place(owner), place(end), colour(owner, held.has(owner) ? '#ffd3bd' : INK.plain));
    for (const spot of [owner, end]) {
      room.set(spot, Math.max(room.get(spot) ?? 0, gap(owner.at, end.at)));
    }
  }
  for (const { joints, target, pole } of look.shows === 'bones' ? [] : stage.chains) {
    const leash = { stroke: INK.ik, width: 1, dash: [3, 4], rim: false };
    if (joints[0]) pen.line([place(joints[0]), place(target)], leash);
    if (pole && joints[1]) pen.line([place(joints[1]), place(pole)], leash);
    drawTarget(pen, place(target), colour(target, INK.ik));
  }
  for (const spot of stage.joints) {
    if (spot.kind === 'bone') {
      const size = spot.name === look.hovered ? 5.5 : clamp((room.get(spot) ?? 99) / 5, 2, 4);
      const fill = colour(spot, INK.plain);
      pen.circle(place(spot), size, { fill, stroke: '#14161cdd', width: 1.25, rim: false });
    } else if (!stage.isTarget(spot)) {
      const usual = stage.isHandle(spot) ? INK.ik : INK.point;
      drawPoint(pen, place(spot), colour(spot, usual), spot.settings.fixed === true);
    }
  }
}

/** All that stands for the rig, over its art. */
export function drawRig(pen: Pen, stage: Stage, look: RigLook): void {
  if (look.shows === 'art') return;
  const view = useView.getState();
  const hovered = stage.spot(look.hovered);
  if (look.shows !== 'bones') {
    if (hovered && isArt(hovered)) drawArtOutline(pen, stage, hovered, INK.hovered);
    for (const spot of stage.selected) {
      if (isArt(spot)) drawArtOutline(pen, stage, spot, INK.selected);
      if (!stage.joints.includes(spot) && !spot.mesh) pen.knob(spot.at, INK.selected, 3.5);
    }
    if (view.ranges || look.shows) {
      for (const link of stage.links) drawRange(pen, link, stage);
      for (const spot of stage.spots.values()) {
        if (spot.kind === 'collider') drawCollider(pen, spot, INK.keep);
      }
      drawPins(pen, stage);
    }
  }
  if (view.bones || look.shows) drawSkeleton(pen, stage, look);
  if (hovered && !isArt(hovered)) pen.label(look.moved?.at ?? hovered.at, hovered.name);
}
