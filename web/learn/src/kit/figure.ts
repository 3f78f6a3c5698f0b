import { html, nothing, render, type TemplateResult } from 'lit-html';
import type { Engine } from '#engine';
import { button } from './controls.ts';
import { MOVED } from './handle.ts';
import { clamp } from './numbers.ts';

/** What a view may know and do beyond its state. */
export interface Viewport {
  /** The room for the figure's content, in CSS pixels. */
  readonly width: number;
  /** Whether time runs. It starts off for readers who ask for reduced motion. */
  playing: boolean;
  /** Draws again. Clicks, inputs and drags inside the figure do that by themselves. */
  redraw(): void;
}

/** A figure is a state, which its controls change in place, and a picture of that state. */
export interface Figure<State> {
  /** The state at the start, and after Reset. */
  initial(): State;
  view(state: State, viewport: Viewport): TemplateResult;
  /** What the picture shows now, in a sentence or two, for readers who cannot see it. */
  describe(state: State): string;
  /** Moves time on. It is called only while the figure plays and is on screen. */
  tick?(state: State, seconds: number): void;
  /** Frees what a state holds in the engine. */
  dispose?(state: State): void;
}

export type FigureMaker<State> = (engine: Engine) => Figure<State> | Promise<Figure<State>>;

const LONGEST_STEP = 0.05;

/** Brings a `<figure>` to life, above its caption. */
export function mountFigure<State>(element: HTMLElement, figure: Figure<State>): void {
  const body = Object.assign(document.createElement('div'), { className: 'figure-body' });
  element.prepend(body);
  const calm = matchMedia('(prefers-reduced-motion: reduce)');
  let state = figure.initial();
  let onScreen = false;
  let frameAsked = false;

  const viewport = { width: body.clientWidth, playing: !calm.matches, redraw };
  const isAwake = (): boolean => Boolean(figure.tick) && viewport.playing && onScreen;

  function reset(): void {
    figure.dispose?.(state);
    state = figure.initial();
  }

  function redraw(): void {
    // A description that changes on every frame is there to be read, but is not announced.
    render(
      html`${figure.view(state, viewport)}
        <div class="figure-footer">
          <p class="description" aria-live=${isAwake() ? 'off' : 'polite'}>
            ${figure.describe(state)}
          </p>
          ${figure.tick ? button(viewport.playing ? 'Pause' : 'Play', () => (viewport.playing = !viewport.playing)) : nothing}
          ${button('Reset', reset)}
        </div>`,
      body,
    );
    if (isAwake() && !frameAsked) askForFrame(performance.now());
  }

  function askForFrame(last: number): void {
    frameAsked = true;
    requestAnimationFrame((now) => {
      frameAsked = isAwake();
      if (!frameAsked) return;
      figure.tick?.(state, clamp((now - last) / 1000, 0, LONGEST_STEP));
      askForFrame(now);
      redraw();
    });
  }

  // A checkbox is still changing during its click, so that waits for its input event.
  body.addEventListener('click', ({ target }) => target instanceof HTMLInputElement || redraw());
  for (const type of ['input', MOVED]) body.addEventListener(type, redraw);
  calm.addEventListener('change', () => {
    viewport.playing = !calm.matches;
    redraw();
  });
  new ResizeObserver(() => {
    if (body.clientWidth === 0 || viewport.width === body.clientWidth) return;
    viewport.width = body.clientWidth;
    requestAnimationFrame(redraw);
  }).observe(body);
  new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)?.isIntersecting ?? false;
    redraw();
  }).observe(element);

  redraw();
  element.dataset.ready = '';
}
