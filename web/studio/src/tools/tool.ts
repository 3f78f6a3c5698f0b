import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Pixel, StudioState } from '#model';
import type { RigLook } from '../stage/overlays/rig.ts';
import type { Pen } from '../stage/pen.ts';
import type { Stage } from '../stage/stage.ts';

export interface Pointer {
  at: Pixel;
  shift: boolean;
  alt: boolean;
  /** Control, or Command. */
  mod: boolean;
}

type Drawing = (pen: Pen, stage: Stage) => void;

/** A drag under way. It ends in one step of history at most, or is cancelled and leaves none. */
export interface Drag {
  move(pointer: Pointer): void;
  end?(): void;
  cancel?(): void;
  draw?: Drawing;
  moved?: RigLook['moved'];
}

/** What a press would do at one place. Hovering shows it, and pressing carries it out. */
export interface Intent {
  cursor: string;
  hint?: string;
  /** The node to light up. */
  node?: string;
  draw?: Drawing;
  click?(pointer: Pointer): void;
  drag?(start: Pointer): Drag;
  /** Whether the drag begins with the press, and there is no click. */
  eager?: boolean;
}

/**
 * A tool goes from hovering, to pressed with an `Intent`, to a click or a `Drag`. The controller
 * makes those transitions, so Escape, a lost pointer or a change of tool cancel every tool alike.
 */
export interface Tool {
  id: string;
  title: string;
  key: string;
  icon: LucideIcon;
  hint: string | Record<StudioState['mode'], string>;
  /** Whether it works on the rest pose alone, so that choosing it goes to Setup. */
  setupOnly?: boolean;
  flatOnly?: boolean;
  shows?: RigLook['shows'];
  aim(pointer: Pointer, stage: Stage): Intent;
  /** Under the art, on the art, and over the rig. */
  drawUnder?: Drawing;
  drawOnArt?: Drawing;
  draw?: Drawing;
  Options?: ComponentType;
  /** As it is chosen. */
  enter?(): void;
}
