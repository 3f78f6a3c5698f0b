import type { Engine, JointMatrices, Vec2 } from '#engine';
import {
  carried,
  controls,
  equation,
  type Figure,
  html,
  matrix,
  MOVED,
  nothing,
  ORIGIN,
  percent,
  Plane,
  slider,
  svg,
  type TemplateResult,
  tinted,
  toggle,
  tuple,
  working,
} from '#kit';
import { type Bone, BONES, chainTo, waving } from './waver.ts';

interface State {
  /** How far through the wave, from 0 to 1. */
  time: number;
  picked: number;
  bound: boolean;
}

type Posed = Bone & JointMatrices;

const WAVE_SECONDS = 4;
const EYES: Vec2[] = [
  [-0.13, 0.4],
  [0.13, 0.4],
];

export function joints(engine: Engine): Figure<State> {
  function pose(time: number, amount: number): Posed[] {
    const matrices = engine.poseSkeleton(waving(engine, 360 * time, amount));
    return BONES.flatMap((bone, j) => (matrices[j] ? { ...bone, ...matrices[j] } : []));
  }
  const bindPose = pose(0, 0);
  const poseOf = ({ time, bound }: State): Posed[] => (bound ? bindPose : pose(time, 1));

  /** A capsule, drawn in the joint's own space and carried by its world matrix. */
  function flesh(plane: Plane, { name, world, reach, girth }: Posed): TemplateResult {
    const start = name === 'head' ? engine.scaled(reach, 0.75) : ORIGIN;
    const size = engine.magnitude([world[0] ?? 1, world[1] ?? 0]);
    return svg`<polyline points=${plane.list([carried(engine, world, start), carried(engine, world, reach)])} stroke-width=${girth * size * plane.scale} />`;
  }

  function spindle(plane: Plane, { world, reach }: Posed, style: string): TemplateResult {
    const [x, y] = engine.scaled(engine.normalized(reach), 0.055);
    const waist = engine.scaled(reach, 0.25);
    const corners = [ORIGIN, engine.sum(waist, [-y, x]), reach, engine.sum(waist, [y, -x])];
    return plane.polygon(
      corners.map((corner) => carried(engine, world, corner)),
      style,
    );
  }

  function pin(plane: Plane, state: State, { name, world }: Posed, joint: number): TemplateResult {
    const [x, y] = plane.px(carried(engine, world));
    const pick = (event: Event): void => {
      if (event instanceof KeyboardEvent) {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
      }
      state.picked = joint;
      event.target?.dispatchEvent(new Event(MOVED, { bubbles: true }));
    };
    return svg`<g class="pin ${chainTo(state.picked).includes(joint) ? 'accent' : 'muted'}" transform="translate(${x} ${y})"
        tabindex="0" role="button" aria-label=${name} aria-pressed=${joint === state.picked} @pointerdown=${pick} @click=${pick} @keydown=${pick}>
      <circle class="reach" r=${0.16 * plane.scale} /><circle class="ring" r=${joint === state.picked ? 8 : 5.5} />
    </g>`;
  }

  function scene(state: State, bones: Posed[], picked: Posed, width: number): TemplateResult {
    const plane = new Plane(width, { x: [-2.1, 2.2], y: [-0.1, 4.1] }, 400);
    const chain = chainTo(state.picked);
    const origin = carried(engine, picked.world);
    const axis = (name: string, along: Vec2, colour: string): TemplateResult[] => [
      plane.arrow(origin, carried(engine, picked.world, engine.scaled(along, 0.42)), colour),
      plane.label(
        carried(engine, picked.world, name === 'x' ? [0.38, -0.2] : [0, 0.54]),
        name,
        colour,
      ),
    ];
    const links = bones
      .filter((_, j) => chain.includes(j))
      .map(({ world }) => carried(engine, world));
    return plane.stage(
      'A waving figure, with a button at each joint',
      plane.line(
        [
          [-1.6, 0],
          [1.6, 0],
        ],
        'muted thin ghost',
      ),
      svg`<g class="flesh bound">${bindPose.map((bone) => flesh(plane, bone))}</g>
        <g class="flesh">${bones.map((bone) => flesh(plane, bone))}</g>`,
      bones.map((bone, j) =>
        spindle(plane, bone, chain.includes(j) ? 'accent filled' : 'muted thin filled'),
      ),
      bones
        .filter(({ name }) => name === 'head')
        .map(({ world }) =>
          EYES.map((eye) => plane.dot(carried(engine, world, eye), 'muted', 0.035 * plane.scale)),
        ),
      plane.line([ORIGIN, ...links], 'accent dotted'),
      plane.dot(ORIGIN, 'accent', 3),
      axis('x', [1, 0], 'red'),
      axis('y', [0, 1], 'green'),
      bones.map((bone, j) => pin(plane, state, bone, j)),
    );
  }

  function products(state: State, picked: Posed): TemplateResult {
    const local = matrix('local', picked.local, { colour: 'accent' });
    const chain = chainTo(state.picked).map((j) => BONES[j]?.name ?? '');
    return html`${equation(matrix('T', picked.translation), '·', matrix('R', picked.rotation), '·', matrix('S', picked.scale), '=', local)}
    ${working(
      'chain',
      tinted('world', 'purple'),
      ' = ',
      chain.slice(0, -1).map((name) => `${name} · `),
      tinted(picked.name, 'accent'),
    )}
    ${equation(
      matrix('world', picked.world, { colour: 'purple' }),
      '·',
      matrix('inverse bind', picked.inverseBind),
      '=',
      matrix('skinning', picked.skinning, { colour: 'orange' }),
    )}`;
  }

  return {
    initial: () => ({ time: 0.55, picked: 4, bound: false }),

    tick(state, seconds) {
      if (!state.bound) state.time = (state.time + seconds / WAVE_SECONDS) % 1;
    },

    view(state, viewport) {
      const bones = poseOf(state);
      const picked = bones[state.picked];
      if (!picked) return html`${nothing}`;
      const scrub = (time: number): void => {
        Object.assign(state, { time, bound: false });
        viewport.playing = false;
      };
      return html`${scene(state, bones, picked, viewport.width)}
      ${controls(
        slider({
          label: 'Time',
          value: state.time,
          range: [0, 1, 0.005],
          text: percent(state.time),
          onInput: scrub,
        }),
        toggle('Bind pose', state.bound, (bound) => (state.bound = bound)),
      )}
      ${products(state, picked)}`;
    },

    describe(state) {
      const picked = poseOf(state)[state.picked];
      const chain = chainTo(state.picked).map((j) => BONES[j]?.name);
      return `A figure ${state.bound ? 'stands in its bind pose' : 'waves'}. The chain ${chain.join(', ')} ends at ${picked ? tuple(carried(engine, picked.world)) : ''}.`;
    },
  };
}
