import type { Engine, Vec2 } from '#engine';
import {
  choice,
  controls,
  type Figure,
  fixed,
  handle,
  html,
  nothing,
  ORIGIN,
  Plane,
  readouts,
  slider,
  type TemplateResult,
  tinted,
  tuple,
  working,
} from '#kit';

const OPERATIONS = ['Add', 'Subtract', 'Scale', 'Normalise'] as const;
type Operation = (typeof OPERATIONS)[number];

interface State {
  a: Vec2;
  b: Vec2;
  operation: Operation;
  factor: number;
}

/** Tenths, so that the sums can be checked by eye. */
const snapped = ([x, y]: Vec2): Vec2 => [Math.round(x * 10) / 10, Math.round(y * 10) / 10];

export default function vectors(engine: Engine): Figure<State> {
  function result({ a, b, operation, factor }: State): [name: string, value: Vec2] {
    switch (operation) {
      case 'Add':
        return ['a + b', engine.sum(a, b)];
      case 'Subtract':
        return ['a − b', engine.difference(a, b)];
      case 'Scale':
        return ['k a', engine.scaled(a, factor)];
      case 'Normalise':
        return ['a / |a|', engine.normalized(a)];
    }
  }

  /** An arrow, named beside its middle: to its left, or to its right for a `side` of -1. */
  function named(
    plane: Plane,
    from: Vec2,
    to: Vec2,
    name: string,
    style: string,
    side = 1,
  ): TemplateResult[] {
    const [x, y] = engine.normalized(engine.difference(to, from));
    const middle = engine.scaled(engine.sum(from, to), 0.5);
    return [
      plane.arrow(from, to, style),
      plane.label(middle, name, style, [-y * side * (11 + 3.5 * name.length), x * side * 15]),
    ];
  }

  /** An arrow whose head stops at the ring of its handle. */
  function held(
    plane: Plane,
    v: Vec2,
    name: string,
    colour: string,
    side: number,
  ): TemplateResult[] {
    const size = Math.max(engine.magnitude(v) - 11 / plane.scale, 0);
    return named(plane, ORIGIN, engine.scaled(engine.normalized(v), size), name, colour, side);
  }

  function construction(plane: Plane, state: State): unknown[] {
    const { a, b } = state;
    const [name, value] = result(state);
    switch (state.operation) {
      case 'Add':
        return [
          plane.polygon([ORIGIN, a, value, b], 'purple wash'),
          plane.line([b, value], 'blue thin dashed'),
          named(plane, a, value, 'b', 'orange dashed', -1),
          named(plane, ORIGIN, value, name, 'purple bold'),
        ];
      case 'Subtract':
        return [
          plane.polygon([ORIGIN, a, b], 'purple wash'),
          named(plane, ORIGIN, value, name, 'purple thin dashed', -1),
          named(
            plane,
            b,
            engine.difference(a, engine.scaled(engine.normalized(value), 11 / plane.scale)),
            name,
            'purple bold',
          ),
        ];
      case 'Scale':
        return [
          plane.line([engine.scaled(a, -100), engine.scaled(a, 100)], 'muted thin dotted'),
          plane.arrow(ORIGIN, engine.scaled(b, state.factor), 'purple thin dashed'),
          plane.label(engine.scaled(b, state.factor), 'k b', 'purple', [0, 16]),
          plane.arrow(ORIGIN, value, 'purple bold'),
          plane.label(value, name, 'purple', [0, 18]),
        ];
      case 'Normalise':
        return [
          plane.circle(ORIGIN, 1, 'purple wash'),
          plane.circle(ORIGIN, 1, 'muted thin'),
          plane.arrow(ORIGIN, engine.normalized(b), 'purple bold'),
          plane.label(engine.normalized(b), 'b / |b|', 'purple', [26, 22]),
          plane.arrow(ORIGIN, value, 'purple bold'),
          plane.label(value, name, 'purple', [30, 24]),
        ];
    }
  }

  function sum(state: State): unknown[] {
    const [a, b] = [tinted(tuple(state.a, 1), 'blue'), tinted(tuple(state.b, 1), 'orange')];
    const size = engine.magnitude(state.a);
    const left = {
      Add: [a, ' + ', b],
      Subtract: [a, ' − ', b],
      Scale: [`${fixed(state.factor, 1)} × `, a],
      Normalise: [a, ` / ${fixed(size)}`],
    }[state.operation];
    if (state.operation === 'Normalise' && size === 0) return [a, ' has no direction to keep'];
    return [left, ' = ', tinted(tuple(result(state)[1]), 'purple')];
  }

  return {
    initial: () => ({ a: [2.5, 0.5], b: [-1, 1.5], operation: 'Add', factor: 1.5 }),

    view(state, { width }) {
      const plane = new Plane(width, { x: [-2.4, 4], y: [-1.7, 2.9] }, 400);
      const [, value] = result(state);
      const given = [held(plane, state.a, 'a', 'blue', -1), held(plane, state.b, 'b', 'orange', 1)];
      const made = construction(plane, state);
      // Of two arrows on one line, the shorter goes on top.
      const shrunk = engine.magnitude(value) < engine.magnitude(state.a);
      const grip = (key: 'a' | 'b', colour: string): TemplateResult =>
        handle(plane, {
          at: state[key],
          label: `Tip of ${key}`,
          colour,
          onMove: (to) => (state[key] = snapped(to)),
        });
      const factor = slider({
        label: 'k',
        value: state.factor,
        range: [-2, 2, 0.1],
        text: fixed(state.factor, 1),
        colour: 'purple',
        onInput: (k) => (state.factor = k),
      });
      return html`${plane.stage(
        'Two arrows from the origin, and the arrow that they make',
        plane.grid(),
        shrunk ? [given, made] : [made, given],
        plane.dot(ORIGIN),
        grip('a', 'blue'),
        grip('b', 'orange'),
      )}
      ${controls(
        choice('Operation', OPERATIONS, state.operation, (chosen) => (state.operation = chosen)),
        state.operation === 'Scale' ? factor : nothing,
      )}
      ${working('sum', sum(state))}
      ${readouts(
        ['|a|', fixed(engine.magnitude(state.a)), 'blue'],
        ['|b|', fixed(engine.magnitude(state.b)), 'orange'],
        ['result’s length', fixed(engine.magnitude(value)), 'purple'],
        ['a · b', fixed(engine.dot(state.a, state.b))],
      )}`;
    },

    describe(state) {
      const [name, value] = result(state);
      return `Vector a is ${tuple(state.a, 1)} and b is ${tuple(state.b, 1)}, so ${name} is ${tuple(value)}.`;
    },
  };
}
