import { Bone, Focus, Grid3x3, Palette, Radar, Triangle } from 'lucide-react';
import type { Action } from '#actions';
import { type Overlays, studio, useStudio } from '#model';
import { grouped } from '../actions/grouped.ts';
import { useView } from '../stage/store.ts';

const isSolid = (): boolean => useStudio.getState().outline?.space === '3d';

function viewToggle(key: 'bones' | 'ranges' | 'grid'): Pick<Action, 'checked' | 'run'> {
  return {
    checked: () => useView.getState()[key],
    run: () => useView.setState((view) => ({ [key]: !view[key] })),
  };
}

function overlayToggle(key: keyof Overlays): Pick<Action, 'checked' | 'run'> {
  const overlays = (): Overlays => useStudio.getState().overlays;
  return {
    checked: () => overlays()[key],
    run: () => studio.configure({ overlays: { ...overlays(), [key]: !overlays()[key] } }),
  };
}

export function viewActions(host: HTMLElement): Action[] {
  const zoom = (factor: number) => () =>
    studio.camera.zoom(factor, [host.clientWidth / 2, host.clientHeight / 2]);
  const look = (id: string, key: string, yaw: number, pitch: number): Omit<Action, 'group'> => ({
    id,
    title: `Look from the ${id}`,
    keys: [key],
    enabled: isSolid,
    run: () => studio.camera.lookFrom(yaw, pitch),
  });
  const actions: Omit<Action, 'group'>[] = [
    { id: 'bones', title: 'Show bones', keys: ['1'], icon: Bone, ...viewToggle('bones') },
    { id: 'mesh', title: 'Show mesh', keys: ['2'], icon: Triangle, ...overlayToggle('mesh') },
    {
      id: 'weights',
      title: 'Show weights',
      keys: ['3'],
      icon: Palette,
      ...overlayToggle('weights'),
    },
    {
      id: 'ranges',
      title: 'Show ranges and pins',
      keys: ['4'],
      icon: Radar,
      ...viewToggle('ranges'),
    },
    { id: 'grid', title: 'Show grid', keys: ['5'], icon: Grid3x3, ...viewToggle('grid') },
    {
      id: 'frame',
      title: 'Frame the selection',
      keys: ['F'],
      icon: Focus,
      run: () => studio.camera.frame(useStudio.getState().selection),
    },
    { id: 'all', title: 'Frame everything', keys: ['Shift+F'], run: () => studio.camera.frame([]) },
    { id: 'in', title: 'Zoom in', keys: ['=', '+'], repeats: true, run: zoom(1.25) },
    { id: 'out', title: 'Zoom out', keys: ['-'], repeats: true, run: zoom(0.8) },
    look('front', '7', 0, 0),
    look('side', '8', 90, 0),
    look('top', '9', 0, 89),
  ];
  return grouped(
    'View',
    actions.map((action) => ({ ...action, id: `view.${action.id}` })),
  );
}
