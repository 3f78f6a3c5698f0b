import type { Engine, Vec2 } from '#engine';
import {
  clamp,
  type Figure,
  fixed,
  handle,
  html,
  nothing,
  ORIGIN,
  Plane,
  readouts,
  type TemplateResult,
} from '#kit';

interface State {
  /** Whole degrees, from 0 to 359, so that the special angles can be hit exactly. */
  angle: number;
}

/** Where the wall's marks stop: just out of the picture. */
const TOP = 1.6;

const wrapped = (angle: number): number => ((Math.round(angle) % 360) + 360) % 360;

export default function unitCircle(engine: Engine): Figure<State> {
  function measure({ angle }: State): { tip: Vec2; tangent: number | undefined } {
    const tip = engine.direction(angle);
    return { tip, tangent: angle % 180 === 90 ? undefined : engine.slope(tip) };
  }

  function sector(plane: Plane, angle: number): TemplateResult[] {
    const along = (degrees: number, radius: number): Vec2 => {
      const [x, y] = engine.direction(degrees);
      return [radius * x, radius * y];
    };
    const arc = Array.from({ length: 49 }, (_, i) => along((angle * i) / 48, 0.2));
    return [
      plane.polygon([ORIGIN, ...arc], 'muted thin filled'),
      plane.label(along(angle / 2, 0.31), 'θ'),
    ];
  }

  function wall(plane: Plane, tip: Vec2, tangent: number): TemplateResult[] {
    const height = clamp(tangent, -TOP, TOP);
    return [
      plane.line([tip[0] < 0 ? ORIGIN : tip, [1, tangent]], 'purple thin dashed'),
      plane.line(
        [
          [1, 0],
          [1, height],
        ],
        'purple thick',
      ),
      plane.dot([1, tangent], 'purple', 5),
      plane.label([1, height / 2], 'tan θ', 'purple', [30, 0]),
    ];
  }

  return {
    initial: () => ({ angle: 40 }),

    view(state, { width }) {
      const plane = new Plane(width, { x: [-1.35, 1.6], y: [-1.3, 1.3] });
      const { tip, tangent } = measure(state);
      const [cos, sin] = tip;
      const stage = plane.stage(
        'A stick turning in the unit circle, with its two shadows',
        plane.grid(0.5),
        plane.line(
          [
            [1, -TOP],
            [1, TOP],
          ],
          'muted thin',
        ),
        plane.label([1, -1.2], 'x = 1', 'muted', [26, 0]),
        plane.circle(ORIGIN, 1, 'muted thin'),
        sector(plane, state.angle),
        tangent === undefined ? nothing : wall(plane, tip, tangent),
        plane.line([tip, [cos, 0]], 'red dotted'),
        plane.line([tip, [0, sin]], 'green dotted'),
        plane.line([ORIGIN, [cos, 0]], 'red thick'),
        plane.line([ORIGIN, [0, sin]], 'green thick'),
        plane.line([ORIGIN, tip]),
        plane.dot(ORIGIN),
        plane.label([cos / 2, 0], 'cos θ', 'red', [0, sin < 0 ? 16 : -16]),
        plane.label([0, sin / 2], 'sin θ', 'green', [cos < 0 ? 28 : -28, 0]),
        handle(plane, {
          at: tip,
          label: 'Point on the circle',
          onMove: (to) => (state.angle = wrapped(engine.heading(to))),
          onNudge: ([right, up]) => (state.angle = wrapped(state.angle + 5 * (right + up))),
        }),
      );
      return html`${stage}${readouts(
        ['θ', `${state.angle}°`],
        ['radians', fixed(engine.radians(state.angle), 3)],
        ['cos θ', fixed(cos, 3), 'red'],
        ['sin θ', fixed(sin, 3), 'green'],
        ['tan θ', tangent === undefined ? 'none' : fixed(tangent, 3), 'purple'],
      )}`;
    },

    describe(state) {
      const { tip, tangent } = measure(state);
      const strike =
        tangent === undefined ? 'there is no tangent' : `the tangent is ${fixed(tangent)}`;
      return `At ${state.angle} degrees the cosine is ${fixed(tip[0])}, the sine is ${fixed(tip[1])} and ${strike}.`;
    },
  };
}
