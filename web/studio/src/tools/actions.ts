import type { Action } from '#actions';
import { type Command, type Pixel, studio, type StudioState, useStudio } from '#model';
import { clamp } from '#ui';
import { Stage } from '../stage/stage.ts';
import { activeTool, TOOLS } from './index.ts';
import { removeVertex } from './mesh.ts';
import { dragFreely, inSetup, movable } from './posing.ts';
import { selectedNodes } from './selection.ts';
import { BRUSH_RADII, useTools } from './store.ts';
import type { Tool } from './tool.ts';

const suits = (tool: Tool, { outline }: StudioState): boolean =>
  outline !== null && (outline.space === '2d' || !tool.flatOnly);

function choose(tool: Tool): void {
  if (tool.setupOnly) studio.setMode('setup');
  useTools.setState({ tool: tool.id, vertex: null });
  tool.enter?.();
}

/** Goes back to selecting once the mode or the rig no longer suits the tool. */
export function keepToolUsable(state: StudioState): void {
  const tool = activeTool();
  if (tool.id === 'select') return;
  if (!suits(tool, state) || (tool.setupOnly && state.mode !== 'setup')) {
    useTools.setState({ tool: 'select', vertex: null });
  }
}

function resizeBrush(factor: number): void {
  const { radius } = useTools.getState();
  const wanted = (factor > 1 ? Math.ceil : Math.floor)(radius * factor);
  useTools.setState({ radius: clamp(wanted, BRUSH_RADII.min, BRUSH_RADII.max) });
}

function nudge(step: Pixel): void {
  const { outline, selection } = useStudio.getState();
  const spots = outline ? movable(new Stage(outline, selection)) : [];
  if (spots.length === 0) return;
  const drag = dragFreely(spots, [0, 0]);
  drag.move({ at: step, shift: false, alt: false, mod: false });
  drag.end?.();
}

function removeJoints(): void {
  const solve = useTools.getState().solveWeights;
  const commands = selectedNodes().map(({ name }): Command => ({
    do: 'remove_joint',
    node: name,
    solve,
  }));
  studio.run(commands, { label: 'Delete joint' });
}

const NUDGES: Record<string, Pixel> = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };

export function toolActions(): Action[] {
  const scope = 'viewport';
  const actions: Omit<Action, 'group'>[] = [
    ...TOOLS.map((tool) => ({
      id: tool.id,
      title: tool.title,
      keys: [tool.key],
      icon: tool.icon,
      enabled: () => suits(tool, useStudio.getState()),
      checked: () => activeTool() === tool,
      run: () => choose(tool),
    })),
    {
      id: 'smaller',
      title: 'Smaller brush',
      keys: ['['],
      repeats: true,
      run: () => resizeBrush(0.85),
    },
    {
      id: 'larger',
      title: 'Larger brush',
      keys: [']'],
      repeats: true,
      run: () => resizeBrush(1.18),
    },
    {
      id: 'removeJoint',
      title: 'Delete joint, keeping those below',
      keys: ['Delete', 'Backspace'],
      scope,
      enabled: () => {
        const nodes = selectedNodes();
        return inSetup() && nodes.length > 0 && nodes.every(({ kind }) => kind === 'bone');
      },
      run: removeJoints,
    },
    {
      id: 'removeVertex',
      title: 'Delete vertex',
      keys: ['Delete', 'Backspace'],
      scope,
      // Even with none picked, or a second press would delete the whole mesh.
      enabled: () => activeTool().id === 'mesh',
      run: () => removeVertex(useTools.getState().vertex),
    },
    ...Object.entries(NUDGES).map(([way, step]) => ({
      id: `nudge${way}`,
      title: `Nudge ${way.toLowerCase()}`,
      keys: [`Arrow${way}`],
      scope,
      repeats: true,
      enabled: () => activeTool().id === 'move',
      run: () => nudge(step),
    })),
  ];
  return actions.map((action) => ({ ...action, id: `tool.${action.id}`, group: 'Tools' }));
}
