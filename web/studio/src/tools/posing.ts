/** Drags that pose the character. In Animate they are keyed, if auto-key is on. */
import { type Gesture, type Pixel, type Point, studio, useStudio } from '#model';
import { minus, plus, stepped } from '../stage/geometry.ts';
import { isSkinned, type Shaft, type Spot, type Stage } from '../stage/stage.ts';
import type { Drag, Pointer } from './tool.ts';

export const inSetup = (): boolean => useStudio.getState().mode === 'setup';

/** A drag that is one gesture. One that is `trying` springs back when it is let go. */
export function gestureDrag(
  label: string,
  move: (gesture: Gesture, pointer: Pointer) => void,
  trying = false,
): Drag {
  studio.pause();
  const gesture = studio.begin(label);
  return {
    move: (pointer) => move(gesture, pointer),
    end: () => (trying ? gesture.cancel() : gesture.commit()),
    cancel: () => gesture.cancel(),
  };
}

/** The selected nodes that a handle can move: no skinned art, and none below another. */
export function movable(stage: Stage): Spot[] {
  const free = stage.selected.filter((spot) => !isSkinned(spot) && spot.kind !== 'ik');
  return free.filter((spot) => !stage.lineage(spot).some((up) => up !== spot && free.includes(up)));
}

/** Where a node goes when it was grabbed at `from`, which may be off its centre. */
export const carried = (spot: Spot, from: Pixel, to: Pixel): Point =>
  studio.scene.unproject(plus(spot.at, minus(to, from)), spot.world);

/** Moves nodes by the step in the world that `stepAt` gives. */
export function dragNodes(spots: readonly Spot[], stepAt: (pointer: Pointer) => Point): Drag {
  return gestureDrag('Move', (gesture, pointer) => {
    const step = stepAt(pointer);
    gesture.set(spots.flatMap(({ name, world }) => studio.scene.moved(name, stepped(world, step))));
  });
}

/** Across the screen; with Shift, only along or up it. */
export function dragFreely(spots: readonly Spot[], from: Pixel): Drag {
  const through = spots.at(-1)?.world ?? [0, 0, 0];
  const start = studio.scene.unproject(from, through);
  return dragNodes(spots, ({ at, shift }) => {
    const [dx, dy] = minus(at, from);
    const straight: Pixel = Math.abs(dx) > Math.abs(dy) ? [at[0], from[1]] : [from[0], at[1]];
    return stepped(studio.scene.unproject(shift ? straight : at, through), start, -1);
  });
}

/** The limb follows its tip; with Alt, only the last bone turns. */
export function dragTip(tip: Spot, from: Pixel, trying = false): Drag {
  return gestureDrag(
    'Pose',
    (gesture, { at, alt }) =>
      gesture.set(studio.scene.reached(tip.name, carried(tip, from, at), alt ? 1 : 0)),
    trying,
  );
}

/** Follows the pointer round an axis through any number of turns; with Shift, in steps of 15°. */
export function angleMeter(from: Pixel, origin: Point, axis: Point): (pointer: Pointer) => number {
  let total = 0;
  return ({ at, shift }) => {
    total += studio.scene.aboutAxis(from, at, origin, axis);
    from = at;
    return shift ? 15 * Math.round(total / 15) : total;
  };
}

/** Turns a bone about its joint. One that IK holds is steered by its end instead. */
export function dragShaft({ owner, end }: Shaft, from: Pixel, stage: Stage): Drag {
  const trying = inSetup();
  const held = stage.chains.some(({ joints }) => joints.indexOf(owner) > 0);
  if (held) return dragTip(end, from, trying);
  const axis = studio.scene.towardsEye();
  const angleAt = angleMeter(from, owner.world, axis);
  return gestureDrag(
    'Rotate',
    (gesture, pointer) => gesture.set(studio.scene.turned(owner.name, axis, angleAt(pointer))),
    trying,
  );
}

/** Carries the whole character about, which shakes its soft parts and edits nothing. */
export function shake(grabbed: Point): Drag {
  const letGo = (): void => studio.shake(null);
  return {
    move: ({ at }) => studio.shake(stepped(studio.scene.unproject(at, grabbed), grabbed, -1)),
    end: letGo,
    cancel: letGo,
  };
}
