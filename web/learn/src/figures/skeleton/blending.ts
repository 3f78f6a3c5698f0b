import type { Engine, Quat, Vec2 } from '#engine';
import {
  angleSlider,
  clamp,
  controls,
  type Figure,
  fixed,
  html,
  ORIGIN,
  panels,
  Plane,
  slider,
  type TemplateResult,
  title,
  working,
} from '#kit';

interface State {
  /** The angle between the two keys. */
  gap: number;
  t: number;
  heading: 1 | -1;
}

const METHODS = [
  { name: 'Plain', blend: 'lerpQuat', colour: 'orange' },
  { name: 'NLERP', blend: 'nlerp', colour: 'purple' },
  { name: 'SLERP', blend: 'slerp', colour: 'blue' },
] as const;
type Method = (typeof METHODS)[number];

const SWEEP_SECONDS = 2.5;
const MARKS = 10;

export function blending(engine: Engine): Figure<State> {
  const keys = (gap: number): [Quat, Quat] => [
    engine.fromAxisAngle([0, 0, 1], gap / 2),
    engine.fromAxisAngle([0, 0, 1], -gap / 2),
  ];

  /** Where an upright bone points. The full products show what a short quaternion does to it. */
  function tip({ blend }: Method, gap: number, t: number): Vec2 {
    const q = engine[blend](...keys(gap), t);
    const [x, y] = engine.hamilton(engine.hamilton(q, [0, 1, 0, 0]), engine.conjugate(q));
    return [x, y];
  }

  const turned = (method: Method, { gap, t }: State): string =>
    `${fixed(90 + gap / 2 - engine.heading(tip(method, gap, t)), 1)}°`;

  function fan(method: Method, state: State, width: number): TemplateResult {
    const plane = new Plane(width, { x: [-1.15, 1.15], y: [-0.12, 1.12] }, 130);
    const { name, colour } = method;
    const path = (of: Method, count: number): Vec2[] =>
      Array.from({ length: count + 1 }, (_, i) => tip(of, state.gap, i / count));
    const now = tip(method, state.gap, state.t);
    return html`${title(name, colour)}
    ${plane.stage(
      `A bone swinging between two keys, by the ${name} blend`,
      plane.line(path(METHODS[2], 40), 'muted thin dashed'),
      plane.polygon([ORIGIN, ...path(method, 40)], `${colour} wash`),
      path(method, MARKS).map((at) => [
        plane.line([ORIGIN, at], `${colour} thin ghost`),
        plane.dot(at, colour, 3),
      ]),
      plane.line([ORIGIN, now], `${colour} thick`),
      plane.dot(now, colour, 6),
      plane.dot(ORIGIN, '', 5),
    )}
    ${working(name, `turned ${turned(method, state)}, length ${fixed(engine.magnitude(now))}`)}`;
  }

  function handover({ gap }: State): string {
    const cosine = engine.quatDot(...keys(gap));
    const limit = fixed(engine.nlerpCosine, 4);
    return cosine > engine.nlerpCosine
      ? `a · b = ${fixed(cosine, 4)} is above ${limit}: SLERP hands over to NLERP.`
      : `a · b = ${fixed(cosine, 4)} is below ${limit}: SLERP follows the arc.`;
  }

  return {
    initial: () => ({ gap: 170, t: 0.25, heading: 1 }),

    tick(state, seconds) {
      state.t = clamp(state.t + (state.heading * seconds) / SWEEP_SECONDS, 0, 1);
      if (state.t === 0 || state.t === 1) state.heading = state.t === 0 ? 1 : -1;
    },

    view(state, viewport) {
      const scrub = (t: number): void => {
        state.t = t;
        viewport.playing = false;
      };
      return html`${panels(
        viewport.width,
        METHODS.map((method) => (width) => fan(method, state, width)),
        215,
      )}
      ${controls(
        slider({
          label: 't',
          value: state.t,
          range: [0, 1, 0.01],
          text: fixed(state.t),
          onInput: scrub,
        }),
        angleSlider('Keys apart', state.gap, [1, 179], (gap) => (state.gap = gap)),
      )}
      ${working('handover', handover(state))}`;
    },

    describe: (state) =>
      `At t = ${fixed(state.t)} between keys ${state.gap} degrees apart: ${METHODS.map((method) => `${method.name} has turned ${turned(method, state)}`).join(', ')}. ${handover(state)}`,
  };
}
