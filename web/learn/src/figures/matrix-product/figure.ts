import type { Engine, Mat4, Vec2 } from '#engine';
import {
  angleSlider,
  brief,
  button,
  carried,
  choice,
  controls,
  entry,
  equation,
  type Figure,
  FOUR,
  handle,
  html,
  matrix,
  ORIGIN,
  Plane,
  slider,
  type TemplateResult,
  tinted,
  tuple,
  working,
} from '#kit';

const ORDERS = ['T · R', 'R · T'] as const;
type Order = (typeof ORDERS)[number];

interface State {
  offset: Vec2;
  angle: number;
  order: Order;
  /** The entry being worked out, from 1 to 16, row by row. */
  step: number;
}

interface Factor {
  name: string;
  value: Mat4;
  colour: string;
}

const STEPS = 16;
/** A fish that swims along x, with a fin on top, so that any turn shows. */
// prettier-ignore
const FISH: Vec2[] = [
  [0.72, 0], [0.6, 0.15], [0.42, 0.26], [0.2, 0.32], [-0.14, 0.55], [-0.12, 0.27], [-0.42, 0.07], [-0.76, 0.32],
  [-0.66, 0], [-0.76, -0.32], [-0.42, -0.07], [-0.14, -0.24], [0.14, -0.3], [0.42, -0.25], [0.6, -0.14],
];
const EYE: Vec2 = [0.44, 0.07];

const otherThan = (order: Order): Order => (order === 'T · R' ? 'R · T' : 'T · R');
const placeOf = (step: number): Vec2 => [Math.floor((step - 1) / 4), (step - 1) % 4];

export default function matrixProduct(engine: Engine): Figure<State> {
  function factors({ offset, angle }: State, order: Order): [Factor, Factor] {
    const t = { name: 'T', value: engine.translationMatrix([...offset, 0]), colour: 'blue' };
    const turn = engine.fromAxisAngle([0, 0, 1], angle);
    const r = { name: 'R', value: engine.rotationMatrix(turn), colour: 'orange' };
    return order === 'T · R' ? [t, r] : [r, t];
  }

  function product(state: State, order: Order): Mat4 {
    const [left, right] = factors(state, order);
    return engine.matrixProduct(left.value, right.value);
  }

  function fish(plane: Plane, m: Mat4, style: string): TemplateResult[] {
    return [
      plane.polygon(
        FISH.map((point) => carried(engine, m, point)),
        style,
      ),
      plane.dot(carried(engine, m, EYE), style, 0.04 * plane.scale),
    ];
  }

  /** The way that the fish's middle goes: straight for the move, and round the origin for the turn. */
  function journey(plane: Plane, state: State): unknown[] {
    const swept = (start: Vec2): Vec2[] =>
      Array.from({ length: 33 }, (_, i) => {
        const turn = engine.fromAxisAngle([0, 0, 1], (state.angle * i) / 32);
        return carried(engine, engine.rotationMatrix(turn), start);
      });
    const arc = swept(state.order === 'R · T' ? state.offset : [0.95, 0]);
    return [
      plane.line([ORIGIN, state.offset], 'blue'),
      plane.label(engine.scaled(state.offset, 0.55), 'T', 'blue', [0, -14]),
      plane.line(arc.slice(0, -1), 'orange'),
      plane.arrow(arc[state.order === 'R · T' ? 30 : 26] ?? ORIGIN, arc[32] ?? ORIGIN, 'orange'),
      plane.label(arc[16] ?? ORIGIN, 'R', 'orange', [12, 10]),
    ];
  }

  function scene(state: State, width: number): TemplateResult {
    const plane = new Plane(width, { x: [-1.5, 4], y: [-1, 3.5] }, 390);
    const other = otherThan(state.order);
    const [chosen, swapped] = [product(state, state.order), product(state, other)];
    const above: Vec2 = [0, 0.66 * plane.scale + 12];
    return plane.stage(
      'A fish, moved and turned in both orders',
      plane.grid(),
      fish(plane, engine.translationMatrix([0, 0, 0]), 'muted thin filled'),
      fish(plane, factors(state, state.order)[1].value, 'muted thin dotted'),
      fish(plane, swapped, 'muted thin dashed'),
      fish(plane, chosen, 'purple filled'),
      journey(plane, state),
      plane.label(ORIGIN, 'start', 'muted', [0.3 * plane.scale, -0.3 * plane.scale - 16]),
      plane.label(carried(engine, swapped, ORIGIN), other, 'muted', above),
      plane.label(carried(engine, chosen, ORIGIN), state.order, 'purple', above),
      handle(plane, {
        at: state.offset,
        label: 'Translation',
        onMove: (to) => (state.offset = to),
      }),
    );
  }

  function arithmetic(state: State): TemplateResult {
    const [left, right] = factors(state, state.order);
    const result = product(state, state.order);
    const [row, column] = placeOf(state.step);
    const terms = FOUR.map((k) => [
      k > 0 ? ' + ' : '',
      tinted(brief(entry(left.value, row, k)), left.colour),
      '\u202f×\u202f',
      tinted(brief(entry(right.value, k, column)), right.colour),
    ]);
    const progress = (r: number, c: number): 'lit' | 'blank' | undefined => {
      const step = 4 * r + c + 1;
      if (step === state.step) return 'lit';
      return step > state.step ? 'blank' : undefined;
    };
    return html`${equation(
      matrix(left.name, left.value, {
        colour: left.colour,
        cell: (r) => (r === row ? 'lit' : undefined),
      }),
      '·',
      matrix(right.name, right.value, {
        colour: right.colour,
        cell: (_, c) => (c === column ? 'lit' : undefined),
      }),
      '=',
      matrix(state.order, result, { colour: 'purple', cell: progress }),
    )}
    ${working('sum', terms, ' = ', tinted(brief(entry(result, row, column)), 'purple'))}`;
  }

  return {
    initial: () => ({ offset: [2.5, 0.5], angle: 55, order: 'T · R', step: 1 }),

    view: (state, { width }) =>
      html`${scene(state, width)}
        ${controls(
          choice('Order', ORDERS, state.order, (order) => (state.order = order)),
          angleSlider(
            'Rotation',
            state.angle,
            [-180, 180],
            (angle) => (state.angle = angle),
            'orange',
          ),
        )}
        <div class="roomy">${arithmetic(state)}</div>
        ${controls(
          slider({
            label: 'Step',
            value: state.step,
            range: [1, STEPS, 1],
            text: `${state.step} of ${STEPS}`,
            colour: 'purple',
            onInput: (step) => (state.step = step),
          }),
          html`<div class="pair">
            ${button('Back', () => (state.step -= 1), state.step === 1)}${button('Next', () => (state.step += 1), state.step === STEPS)}
          </div>`,
        )}`,

    describe(state) {
      const [row, column] = placeOf(state.step);
      const value = brief(entry(product(state, state.order), row, column));
      const lands = (order: Order): string => tuple(carried(engine, product(state, order), ORIGIN));
      return `Row ${row + 1}, column ${column + 1} of ${state.order} is ${value}. This order takes the fish to ${lands(state.order)}, and the other takes it to ${lands(otherThan(state.order))}.`;
    },
  };
}
