import {
  type Camera,
  type Completions,
  type OutlineNode,
  placedNodes,
  type Scene,
  type Value,
} from '#engine/studio';
import { requestFrame } from './clock.ts';
import { session } from './core.ts';
import { getState, setState } from './store.ts';

const byName = new WeakMap<OutlineNode[], Map<string, OutlineNode>>();

export function node(name: string): OutlineNode | undefined {
  const nodes = getState().outline?.nodes;
  if (!nodes) return undefined;
  if (!byName.has(nodes)) byName.set(nodes, new Map(nodes.map((each) => [each.name, each])));
  return byName.get(nodes)?.get(name);
}

export function select(
  names: readonly string[],
  how: 'replace' | 'add' | 'toggle' = 'replace',
): void {
  const before = how === 'replace' ? [] : getState().selection;
  const added = names.filter((name) => node(name) && !(how === 'toggle' && before.includes(name)));
  setState({ selection: [...before.filter((name) => !names.includes(name)), ...new Set(added)] });
}

export function complete(channel: string, source: string, caret: number): Completions {
  const { stem, items } = session().complete(channel, source.slice(0, caret));
  return { from: caret - stem.length, to: caret, items };
}

export function sample(channel: string, from: number, to: number, count: number): Value[] {
  const time = (_: unknown, i: number): number => from + ((to - from) * i) / Math.max(count - 1, 1);
  return session().sample(getState().clip ?? '', channel, Array.from({ length: count }, time));
}

export const camera: Camera = {
  pan(dx, dy) {
    session().pan(dx, dy);
    requestFrame();
  },
  zoom(factor, about) {
    session().zoom(factor, about);
    requestFrame();
  },
  orbit(yaw, pitch) {
    session().orbit(yaw, pitch);
    requestFrame();
  },
  lookFrom(yaw, pitch) {
    session().lookFrom(yaw, pitch);
    requestFrame();
  },
  frame(nodes) {
    session().frame(nodes);
    requestFrame();
  },
};

export const scene: Scene = {
  nodes() {
    const { outline } = getState();
    return outline ? placedNodes(outline, session().places()) : [];
  },
  ranges: () => session().ranges(),
  mesh: (...asked) => session().mesh(...asked),
  axes: (...asked) => session().axes(...asked),
  value: (...asked) => session().value(...asked),
  weights: (...asked) => session().weights(...asked),
  jointWeights: (...asked) => session().jointWeights(...asked),
  softness: (...asked) => session().softness(...asked),
  pictureFile: (...asked) => session().pictureFile(...asked),
  project: (...asked) => session().project(...asked),
  unproject: (...asked) => session().unproject(...asked),
  alongAxis: (...asked) => session().alongAxis(...asked),
  aboutAxis: (...asked) => session().aboutAxis(...asked),
  pixelSize: (...asked) => session().pixelSize(...asked),
  up: () => session().up(),
  towardsEye: () => session().towardsEye(),
  toWorld: (...asked) => session().toWorld(...asked),
  toLocal: (...asked) => session().toLocal(...asked),
  pick: (...asked) => session().pick(...asked),
  unpose: (...asked) => session().unpose(...asked),
  moved: (...asked) => session().moved(...asked),
  turned: (...asked) => session().turned(...asked),
  scaled: (...asked) => session().scaled(...asked),
  reached: (...asked) => session().reached(...asked),
};
