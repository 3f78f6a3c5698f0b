import { create } from 'zustand';
import { useStudio } from '#model';

export type BrushMode = 'add' | 'subtract' | 'smooth';

export interface Vertex {
  node: string;
  primitive: number;
  vertex: number;
}

/** The active tool, and the options of all. */
export interface ToolState {
  tool: string;
  boneKind: 'bone' | 'pair';
  solveWeights: boolean;
  stretch: boolean;
  chainBones: number;
  /** In CSS pixels. */
  radius: number;
  strength: number;
  brushMode: BrushMode;
  locked: string[];
  cutMode: 'remove' | 'keep';
  similarOnly: boolean;
  limb: string | null;
  /** The one that the mesh or weights tool has picked. */
  vertex: Vertex | null;
}

export const useTools = create<ToolState>(() => ({
  tool: 'select',
  boneKind: 'bone',
  solveWeights: true,
  stretch: false,
  chainBones: 2,
  radius: 30,
  strength: 0.4,
  brushMode: 'add',
  locked: [],
  cutMode: 'remove',
  similarOnly: false,
  limb: null,
  vertex: null,
}));

// Generated rigs share their names, so these would pass to the next character unnoticed.
useStudio.subscribe((now, before) => {
  if (now.name !== before.name) useTools.setState({ locked: [], limb: null, vertex: null });
});

export const BRUSH_RADII = { min: 2, max: 160 };
