import type { Vec2 } from './maths.ts';

export type IkSolver = 'fabrik' | 'ccd' | 'transpose' | 'pseudoinverse' | 'damped';

export interface ChainBone {
  length: number;
  /** Degrees from the bone before it, or from the x axis. */
  angle: number;
}

/** A chain between two iterations. */
export interface IkIterate {
  /** From the root to the tip. */
  joints: Vec2[];
  /** Where FABRIK's forward pass would put them. */
  loose: Vec2[];
  /** The Jacobian: how fast each bone's joint moves the tip, in units a radian. */
  columns: Vec2[];
  /** The distance from the tip to the target. */
  miss: number;
}

/** Bound in src/wasm/lessons/solvers.cpp. */
export interface Solvers {
  /** A flat chain from the origin, at the start and after each iteration. */
  traceIk(
    bones: readonly ChainBone[],
    target: Vec2,
    solver: IkSolver,
    iterations: number,
  ): [IkIterate, ...IkIterate[]];
}
