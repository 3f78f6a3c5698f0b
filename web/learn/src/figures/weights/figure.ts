import type { Engine, Vec2, Vec3 } from '#engine';
import {
  angleSlider,
  choice,
  clamp,
  controls,
  type Figure,
  fixed,
  handle,
  html,
  KEEP_STILL,
  nothing,
  percent,
  Plane,
  readouts,
  svg,
  type TemplateResult,
  tinted,
  track,
  tuple,
  working,
} from '#kit';
import {
  ACROSS,
  ALONG,
  bent,
  firstWeights,
  flat,
  OUTLINE,
  QUADS,
  REST,
  SHOULDER,
  WRIST,
} from './arm.ts';

const TOOLS = ['Pick', 'Paint upper arm', 'Paint forearm'] as const;

interface State {
  /** The forearm's, for each vertex. */
  weights: number[];
  bend: number;
  picked: number;
  tool: (typeof TOOLS)[number];
  brush: Vec2;
}

/** Where the upper arm alone, the forearm alone and their blend put a point. */
interface Places {
  upper: Vec2;
  fore: Vec2;
  blend: Vec2;
}

const ELBOW: Vec2 = [0, 0];
const BRUSH_RADIUS = 0.55;
const BRUSH_FLOW = 0.16;

export default function weights(engine: Engine): Figure<State> {
  const skinned = ({ bend }: State, points: readonly Vec3[], shares: readonly number[]): Vec3[] =>
    engine.skinPoints(bent(engine, bend), points, shares);
  const rigid = (state: State, points: readonly Vec3[], joint: number): Vec2[] =>
    skinned(
      state,
      points,
      points.map(() => joint),
    ).map(flat);

  function inspect(state: State): Places & { share: number } {
    const [rest = SHOULDER, share = 0] = [REST[state.picked], state.weights[state.picked]];
    const [upper = ELBOW, fore = ELBOW, blend = ELBOW] = skinned(
      state,
      [rest, rest, rest],
      [0, 1, share],
    ).map(flat);
    return { upper, fore, blend, share };
  }

  function useTool(state: State, at: Vec2): void {
    const points = skinned(state, REST, state.weights);
    if (state.tool === 'Pick') {
      const distances = points.map((point) => engine.magnitude(engine.difference(flat(point), at)));
      state.picked = distances.indexOf(Math.min(...distances));
      return;
    }
    const flow = state.tool === 'Paint forearm' ? BRUSH_FLOW : -BRUSH_FLOW;
    state.weights = engine.paintWeights(points, state.weights, [...at, 0], BRUSH_RADIUS, flow);
    state.brush = at;
  }

  function pickNeighbour(state: State, [right, up]: Vec2): void {
    const station = clamp(Math.floor(state.picked / ACROSS) + right, 0, ALONG - 1);
    state.picked = station * ACROSS + clamp((state.picked % ACROSS) + up, 0, ACROSS - 1);
  }

  /** Each vertex's spot grows with the forearm's weight, which says the same as the colour. */
  function mesh(plane: Plane, state: State): TemplateResult {
    const points = skinned(state, REST, state.weights).map(flat);
    const corners = (vertices: number[]): Vec2[] => vertices.map((v) => points[v] ?? ELBOW);
    const patches = QUADS.map((quad) => {
      const share = quad.reduce((sum, v) => sum + (state.weights[v] ?? 0), 0) / quad.length;
      return svg`<polygon points=${plane.list(corners(quad))} style="fill: color-mix(in oklab, var(--purple) ${percent(share)}, var(--red))" />`;
    });
    const spot = (v: number): number => (0.006 + 0.016 * (state.weights[v] ?? 0)) * plane.scale;
    return svg`<g class="paintable" @touchstart=${KEEP_STILL}
        @pointerdown=${(press: PointerEvent) => track(plane, press, (at) => useTool(state, at))}>
      <polygon points=${plane.list(corners(OUTLINE))} fill="transparent" stroke="transparent" stroke-width="30" />
      <g class="patches">${patches}</g>
      ${plane.polygon(corners(OUTLINE), 'thin')}
      <g class="ghost">${points.map((point, v) => plane.dot(point, '', spot(v)))}</g>
    </g>`;
  }

  function overlay(plane: Plane, state: State): TemplateResult {
    const { upper, fore, blend } = inspect(state);
    const [wrist = ELBOW, beside = ELBOW] = rigid(state, [WRIST, [1.3, -0.92, 0]], 1);
    const painting = state.tool !== 'Pick';
    return svg`<g pointer-events="none">${[
      plane.line([flat(SHOULDER), ELBOW], 'red thick'),
      plane.line([ELBOW, wrist], 'purple thick'),
      [flat(SHOULDER), ELBOW, wrist].map((joint) => plane.dot(joint, '', 5)),
      plane.label(flat(SHOULDER), 'upper arm', 'red', [0.4 * plane.scale, 0.6 * plane.scale + 14]),
      plane.label(beside, 'forearm', 'purple'),
      plane.line([upper, fore]),
      plane.dot(upper, 'red', 6),
      plane.dot(fore, 'purple', 6),
      plane.dot(blend, '', 5),
      plane.label(upper, 'U', 'red', [-10, -16]),
      plane.label(fore, 'F', 'purple', [18, 2]),
      painting ? plane.circle(state.brush, BRUSH_RADIUS, 'thin dashed') : nothing,
    ]}</g>`;
  }

  function scene(state: State, width: number): TemplateResult {
    const plane = new Plane(width, { x: [-2.4, 2.7], y: [-1.15, 2.7] }, 470);
    const outline = OUTLINE.map((v) => REST[v] ?? SHOULDER);
    const picking = state.tool === 'Pick';
    return plane.stage(
      'An arm of two bones, coloured by its weights',
      plane.polygon(rigid(state, outline, 0), 'red thin dashed'),
      plane.polygon(rigid(state, outline, 1), 'purple thin dashed'),
      mesh(plane, state),
      overlay(plane, state),
      handle(plane, {
        at: picking ? inspect(state).blend : state.brush,
        label: picking ? 'Picked vertex' : 'Brush',
        onMove: (to) => useTool(state, to),
        onNudge: picking ? (by) => pickNeighbour(state, by) : undefined,
      }),
    );
  }

  return {
    initial: () => ({
      weights: firstWeights(engine),
      bend: 85,
      picked: 11 * ACROSS,
      tool: 'Pick',
      brush: [-0.7, 0],
    }),

    view(state, { width }) {
      const { upper, fore, blend, share } = inspect(state);
      return html`${scene(state, width)}
        ${controls(
          choice('Tool', TOOLS, state.tool, (tool) => (state.tool = tool)),
          angleSlider('Elbow', state.bend, [0, 130], (bend) => (state.bend = bend)),
        )}
        ${readouts(['upper arm', percent(1 - share), 'red'], ['forearm', percent(share), 'purple'])}
        <div class="split" aria-hidden="true">
          <span style="width: ${100 * (1 - share)}%"></span>
        </div>
        ${working(
          'blend',
          tinted(`${fixed(1 - share)} × U ${tuple(upper)}`, 'red'),
          ' + ',
          tinted(`${fixed(share)} × F ${tuple(fore)}`, 'purple'),
          ' = ',
          tinted(tuple(blend), ''),
        )}`;
    },

    describe(state) {
      const { upper, fore, blend, share } = inspect(state);
      return `The elbow is bent by ${state.bend} degrees. The picked vertex is ${percent(1 - share)} upper arm, which puts it at ${tuple(upper)}, and ${percent(share)} forearm, which puts it at ${tuple(fore)}. It lies at ${tuple(blend)}.`;
    },
  };
}
