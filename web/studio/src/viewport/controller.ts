import { type Pixel, studio, useStudio } from '#model';
import { gap } from '../stage/geometry.ts';
import { drawGround } from '../stage/overlays/ground.ts';
import { drawRig } from '../stage/overlays/rig.ts';
import { Pen } from '../stage/pen.ts';
import { Stage } from '../stage/stage.ts';
import { useView } from '../stage/store.ts';
import { activeTool } from '../tools/index.ts';
import { pinch, steer, turnWheel } from '../tools/navigation.ts';
import { useTools } from '../tools/store.ts';
import type { Drag, Intent, Pointer } from '../tools/tool.ts';

/** A press that strays further than this, in pixels, is a drag. */
const SLOP = 3;

interface Press {
  id: number;
  start: Pointer;
  intent: Intent;
  /** Undefined until it strays; null if there is nothing to drag. */
  drag?: Drag | null;
}

/** Turns the pointer's events into the active tool's clicks and drags, and draws the overlays. */
export class Controller {
  readonly #canvas: HTMLCanvasElement;
  readonly #over: Pen;
  readonly #under: Pen;
  readonly #listening = new AbortController();
  readonly #fingers = new Map<number, Pixel>();
  #box: DOMRect;
  #stage: Stage | null = null;
  #pointer: Pointer | null = null;
  #press: Press | null = null;
  #stale = false;

  /** The canvases lie over and under the art. */
  constructor(over: HTMLCanvasElement, under: HTMLCanvasElement) {
    this.#canvas = over;
    this.#over = new Pen(over);
    this.#under = new Pen(under);
    this.#box = over.getBoundingClientRect();
    this.#listen();
    const resizes = new ResizeObserver(() => this.#measure());
    resizes.observe(over);
    const stops = [
      () => resizes.disconnect(),
      studio.onFrame(() => this.#draw()),
      useView.subscribe(() => this.#redraw()),
      useTools.subscribe((now, before) => {
        if (now.tool !== before.tool) this.#cancel();
        this.#redraw();
      }),
      useStudio.subscribe((now, before) => {
        if (now.mode !== before.mode) this.#cancel();
        const parts = ['frame', 'outline', 'selection', 'playing'] as const;
        if (parts.every((part) => now[part] === before[part])) return;
        this.#stage = null;
        this.#redraw();
      }),
    ];
    this.#listening.signal.addEventListener('abort', () => stops.forEach((stop) => stop()));
  }

  dispose(): void {
    this.#cancel();
    this.#listening.abort();
  }

  #listen(): void {
    const options = { signal: this.#listening.signal, passive: false };
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void => this.#canvas.addEventListener(type, handle, options);
    on('pointerdown', (event) => this.#down(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => this.#up(event));
    on('pointercancel', (event) => {
      this.#fingers.delete(event.pointerId);
      this.#cancel();
    });
    on('pointerenter', () => this.#measure());
    on('pointerleave', () => {
      this.#pointer = null;
      this.#redraw();
    });
    on('contextmenu', (event) => event.preventDefault());
    on('wheel', (event) => {
      event.preventDefault();
      turnWheel(event, this.#read(event).at);
    });
    // On the document, which hears keys after the shortcuts have had theirs.
    document.addEventListener('keydown', (event) => this.#key(event), options);
    document.addEventListener('keyup', (event) => this.#key(event), options);
    window.addEventListener('blur', () => this.#cancel(), options);
  }

  #measure(): void {
    this.#box = this.#canvas.getBoundingClientRect();
    this.#redraw();
  }

  #read(event: MouseEvent): Pointer {
    const at: Pixel = [event.clientX - this.#box.left, event.clientY - this.#box.top];
    return { at, ...modifiersOf(event) };
  }

  #staged(): Stage | null {
    const { outline, selection } = useStudio.getState();
    return outline && (this.#stage ??= new Stage(outline, selection));
  }

  #down(event: PointerEvent): void {
    this.#measure();
    const start = (this.#pointer = this.#read(event));
    if (event.pointerType === 'touch') this.#fingers.set(event.pointerId, start.at);
    if (this.#fingers.size > 1) return this.#cancel();
    const stage = this.#staged();
    if (!stage || this.#press) return;
    this.#canvas.setPointerCapture(event.pointerId);
    const orbits = event.button === 2 && !stage.flat && !start.shift;
    const intent =
      event.button === 0 ? activeTool().aim(start, stage) : steer(orbits ? 'orbit' : 'pan');
    this.#press = { id: event.pointerId, start, intent };
    if (intent.eager) this.#press.drag = intent.drag?.(start) ?? null;
  }

  #move(event: PointerEvent): void {
    const pointer = (this.#pointer = this.#read(event));
    const last = this.#fingers.get(event.pointerId);
    if (last) {
      const other = [...this.#fingers].find(([id]) => id !== event.pointerId);
      this.#fingers.set(event.pointerId, pointer.at);
      if (other) pinch(last, pointer.at, other[1]);
    }
    const press = this.#press;
    if (press?.id === event.pointerId) {
      if (press.drag === undefined && gap(pointer.at, press.start.at) > SLOP) {
        press.drag = press.intent.drag?.(press.start) ?? null;
      }
      press.drag?.move(pointer);
    }
    this.#redraw();
  }

  #up(event: PointerEvent): void {
    this.#fingers.delete(event.pointerId);
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#press = null;
    if (press.drag === undefined) press.intent.click?.(press.start);
    else press.drag?.end?.();
    this.#redraw();
  }

  #key(event: KeyboardEvent): void {
    if (event.key === 'Escape' && event.type === 'keydown') return this.#cancel();
    if (!this.#pointer || !/^(Shift|Alt|Control|Meta)$/.test(event.key) || event.repeat) return;
    this.#pointer = { ...this.#pointer, ...modifiersOf(event) };
    this.#press?.drag?.move(this.#pointer);
    this.#redraw();
  }

  #cancel(): void {
    const press = this.#press;
    this.#press = null;
    press?.drag?.cancel?.();
    this.#redraw();
  }

  /** With the art's next frame if one is due, and otherwise once for all that changes in a task. */
  #redraw(): void {
    this.#stale = true;
    queueMicrotask(() => {
      if (this.#stale && !studio.isFrameDue() && !this.#listening.signal.aborted) this.#draw();
    });
  }

  #draw(): void {
    this.#stale = false;
    for (const pen of [this.#under, this.#over]) pen.start(this.#box.width, this.#box.height);
    const stage = this.#staged();
    if (!stage) return;
    const tool = activeTool();
    const drag = this.#press?.drag;
    const intent = this.#press?.intent ?? (this.#pointer && tool.aim(this.#pointer, stage));

    if (useView.getState().grid) drawGround(this.#under, stage);
    tool.drawUnder?.(this.#under, stage);
    tool.drawOnArt?.(this.#over, stage);
    // While a clip plays and the pointer is elsewhere, the art has the stage.
    const watching = useStudio.getState().playing && !this.#pointer;
    this.#over.faintly(watching ? 0.3 : 1, () => {
      drawRig(this.#over, stage, { shows: tool.shows, hovered: intent?.node, moved: drag?.moved });
      tool.draw?.(this.#over, stage);
    });
    (drag ?? intent)?.draw?.(this.#over, stage);

    const cursor = intent?.cursor ?? 'default';
    this.#canvas.style.cursor = drag && cursor === 'grab' ? 'grabbing' : cursor;
    const hint = intent?.hint ?? null;
    if (hint !== useView.getState().hint) useView.setState({ hint });
  }
}

function modifiersOf(event: MouseEvent | KeyboardEvent): Omit<Pointer, 'at'> {
  return { shift: event.shiftKey, alt: event.altKey, mod: event.ctrlKey || event.metaKey };
}
