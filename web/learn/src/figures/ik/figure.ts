import type { Engine, IkIterate, IkSolver, Vec2 } from '#engine';
import {
  button,
  choice,
  controls,
  type Figure,
  fixed,
  handle,
  html,
  nothing,
  Plane,
  type Readout,
  readouts,
  slider,
  svg,
  type TemplateResult,
  track,
  tuple,
  type Viewport,
} from '#kit';
import { arm, BONES, nth, pedestal, ROOT, tween } from './arm.ts';
import { drawMove, moveAt, MOVES_AN_ITERATION, narrate } from './fabrik.ts';
import './figure.css';
import { columnTable, drawColumns } from './jacobian.ts';
import { errorPlot } from './plot.ts';

const RACERS = ['FABRIK', 'Transpose', 'Pseudoinverse'] as const;
type Racer = (typeof RACERS)[number];
type Mode = Racer | 'Race';

const METHODS: Record<Racer, { solver: IkSolver; colour: string; pattern: string }> = {
  FABRIK: { solver: 'fabrik', colour: 'green', pattern: '' },
  Transpose: { solver: 'transpose', colour: 'orange', pattern: 'dashed' },
  Pseudoinverse: { solver: 'pseudoinverse', colour: 'purple', pattern: 'dotted' },
};

const ITERATIONS = 16;
/** After these, FABRIK's single moves are too small to see. */
const STEPPED_ITERATIONS = 3;
const STEPS_A_SECOND = 1.25;
/** The share of a step's time that its motion takes. The rest is for reading. */
const MOVING_SHARE = 0.55;
const REACH = BONES.reduce((sum, { length }) => sum + length, 0);

interface State {
  mode: Mode;
  target: Vec2;
  traces: Record<Racer, IkIterate[]>;
  /** In moves for FABRIK, and otherwise in iterations. It has a fraction while it plays. */
  clock: number;
}

const lastStep = ({ mode }: State): number =>
  mode === 'FABRIK' ? STEPPED_ITERATIONS * MOVES_AN_ITERATION : ITERATIONS;

/** The step that is under way or was last finished, and how much of its motion is done. */
function progress(state: State): { step: number; share: number; iteration: number } {
  const clock = Math.min(state.clock, lastStep(state));
  const step = Math.ceil(clock);
  const t = Math.min((clock - step + 1) / MOVING_SHARE, 1);
  const iteration =
    state.mode === 'FABRIK' ? step / MOVES_AN_ITERATION : t < 1 ? step - 1 + t : step;
  return { step, share: t * t * (3 - 2 * t), iteration };
}

function jointsNow(state: State, racer: Racer): Vec2[] {
  const { step, share } = progress(state);
  const trace = state.traces[racer];
  const next = nth(trace, step).joints;
  return nth(trace, Math.max(step - 1, 0)).joints.map((at, j) => tween(at, nth(next, j), share));
}

/** Each arm wears its method's initial, on a joint of its own so that they seldom meet. */
function drawRace(plane: Plane, state: State): unknown[] {
  const badges = RACERS.map((racer, i) => {
    const at = nth(jointsNow(state, racer), i + 1);
    return [
      plane.dot(at, METHODS[racer].colour, 11),
      plane.label(at, racer.charAt(0), 'ik-initial'),
    ];
  });
  return [
    RACERS.map((racer) => arm(plane, jointsNow(state, racer), METHODS[racer].colour)),
    badges,
  ];
}

function drawSolver(plane: Plane, state: State, racer: Racer): unknown[] {
  const { step, share } = progress(state);
  const trace = state.traces[racer];
  const outcome = arm(plane, nth(trace, -1).joints, 'muted ghost');
  if (racer === 'FABRIK') {
    return step === 0
      ? [outcome, arm(plane, nth(trace, 0).joints, 'muted')]
      : [outcome, drawMove(plane, moveAt(trace, step - 1), share)];
  }
  const joints = jointsNow(state, racer);
  const [before, now] = [nth(trace, Math.max(step - 1, 0)), nth(trace, step)];
  const columns = before.columns.map((column, j) => tween(column, nth(now.columns, j), share));
  return [
    outcome,
    arm(plane, joints, METHODS[racer].colour),
    plane.line([nth(joints, -1), state.target], 'red dotted'),
    drawColumns(plane, { ...now, joints, columns }),
  ];
}

function commentary(state: State): string {
  const { step } = progress(state);
  if (step === 0) return 'The arm as it starts.';
  if (state.mode === 'FABRIK') return narrate(moveAt(state.traces.FABRIK, step - 1));
  return `After ${step} ${step === 1 ? 'iteration' : 'iterations'}.`;
}

function misses(state: State): Readout[] {
  const done = Math.floor(progress(state).iteration);
  return RACERS.map((racer) => [
    racer,
    fixed(nth(state.traces[racer], done).miss, 4),
    METHODS[racer].colour,
  ]);
}

function stepper(state: State, viewport: Viewport): TemplateResult {
  const [{ step }, last] = [progress(state), lastStep(state)];
  const goTo = (clock: number): void => {
    state.clock = clock;
    viewport.playing = false;
  };
  return controls(
    button('Back', () => goTo(step - 1), step === 0),
    button('Next', () => goTo(step + 1), step === last),
    slider({ label: 'Step', value: step, range: [0, last, 1], text: `${step}`, onInput: goTo }),
  );
}

/** A press anywhere moves the target. A finger must tap, so that it can still scroll the page. */
function backdrop(plane: Plane, onMove: (to: Vec2) => void): TemplateResult {
  return svg`<rect class="ik-backdrop" width="100%" height="100%"
    @pointerdown=${(press: PointerEvent) => press.pointerType === 'touch' || track(plane, press, onMove)}
    @click=${({ offsetX, offsetY }: MouseEvent) => onMove(plane.at([offsetX, offsetY]))} />`;
}

export default function inverseKinematics(engine: Engine): Figure<State> {
  function aimedAt(target: Vec2): Pick<State, 'target' | 'traces'> {
    const trace = (racer: Racer): IkIterate[] =>
      engine.traceIk(BONES, target, METHODS[racer].solver, ITERATIONS);
    const traces = {
      FABRIK: trace('FABRIK'),
      Transpose: trace('Transpose'),
      Pseudoinverse: trace('Pseudoinverse'),
    };
    return { target, traces };
  }

  return {
    initial: () => ({ mode: 'FABRIK', clock: 0, ...aimedAt([6.5, 3]) }),

    tick(state, seconds) {
      state.clock += STEPS_A_SECOND * seconds;
      if (state.clock > lastStep(state) + 1) state.clock = 0;
    },

    view(state, viewport) {
      const { width } = viewport;
      const { mode, traces } = state;
      const { step, iteration } = progress(state);
      const plane = new Plane(width, { x: [-2.6, 9.8], y: [-1.2, 9.4] }, 483);
      const aim = (to: Vec2): void => void Object.assign(state, aimedAt(to));
      const curves = RACERS.map((name) => {
        const { colour, pattern } = METHODS[name];
        return { name, style: `${colour} ${pattern}`, trace: traces[name] };
      });
      const stage = plane.stage(
        'An arm of four bones, reaching for a target',
        plane.grid(1),
        plane.circle(ROOT, REACH, 'muted thin dashed'),
        pedestal(plane),
        mode === 'Race' ? drawRace(plane, state) : drawSolver(plane, state, mode),
        backdrop(plane, aim),
        handle(plane, { at: state.target, label: 'Target', colour: 'red', onMove: aim }),
      );
      const choose = (chosen: Mode): void => void Object.assign(state, { mode: chosen, clock: 0 });
      return html`<div class="ik-modes">
          ${controls(choice('Method', [...RACERS, 'Race'], mode, choose))}
        </div>
        ${stage}
        <p class="ik-commentary">${commentary(state)}</p>
        ${stepper(state, viewport)}
        ${mode === 'Transpose' || mode === 'Pseudoinverse' ? columnTable(nth(traces[mode], step)) : nothing}
        ${errorPlot(width, curves, iteration)}
        ${readouts(['target', tuple(state.target), 'red'], ...misses(state))}`;
    },

    describe(state) {
      const results = misses(state).map(([name, miss]) => `${name} by ${miss}`);
      return `The target is at ${tuple(state.target)}. ${commentary(state)} The tips miss it: ${results.join(', ')}.`;
    },
  };
}
