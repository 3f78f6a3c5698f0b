import {
  BookOpen,
  Download,
  FilePlus,
  FolderOpen,
  Footprints,
  ImagePlus,
  Keyboard,
  PaintBucket,
  Redo2,
  Save,
  Search,
  Share,
  Undo2,
} from 'lucide-react';
import { studio, useStudio } from '#model';
import { grouped } from '../actions/grouped.ts';
import { showDialog } from '../shell/dialogs.ts';
import {
  ART,
  chooseFiles,
  chooseFolder,
  MOTIONS,
  openFiles,
  PICTURES,
  replaceWork,
} from '../shell/files.ts';
import { borrowMotion } from '../timeline/borrowed.ts';
import { isDark, useLayout } from './layout.ts';

const state = useStudio.getState;
const isReady = (): boolean => state().ready;

const file = grouped('File', [
  {
    id: 'file.new',
    title: 'New empty rig',
    keys: ['Alt+N'],
    icon: FilePlus,
    enabled: isReady,
    run: () => replaceWork(() => studio.openEmpty()),
  },
  {
    id: 'file.open',
    title: 'Open…',
    keys: ['Mod+O'],
    icon: FolderOpen,
    enabled: isReady,
    run: () => chooseFiles(openFiles),
  },
  {
    id: 'file.open-folder',
    title: 'Open a folder of layers…',
    enabled: isReady,
    run: () => chooseFolder(openFiles),
  },
  {
    id: 'file.add-art',
    title: 'Add art…',
    keys: ['Mod+I'],
    icon: ImagePlus,
    run: () => chooseFiles((files) => studio.addArt(files), PICTURES),
  },
  {
    id: 'file.repaint',
    title: 'Update from repainted art…',
    keys: ['Alt+U'],
    icon: PaintBucket,
    enabled: () => Boolean(state().outline?.layers.length),
    run: () => chooseFiles((files) => studio.repaint(files), ART),
  },
  {
    id: 'file.add-motion',
    title: 'Add a motion from BVH or glTF…',
    keys: ['Alt+M'],
    icon: Footprints,
    run: () => chooseFiles(borrowMotion, MOTIONS),
  },
  { id: 'file.save', title: 'Save', keys: ['Mod+S'], icon: Save, run: () => studio.save() },
  {
    id: 'file.download',
    title: 'Download a copy',
    keys: ['Mod+Shift+S'],
    icon: Download,
    run: () => studio.download(),
  },
  {
    id: 'file.export',
    title: 'Export…',
    keys: ['Mod+E'],
    icon: Share,
    run: () => showDialog({ kind: 'export' }),
  },
  { id: 'file.close', title: 'Close', run: () => replaceWork(() => studio.close()) },
]);

const history = grouped('Edit', [
  {
    id: 'edit.undo',
    title: 'Undo',
    keys: ['Mod+Z'],
    icon: Undo2,
    repeats: true,
    enabled: () => state().undo.length > 0,
    run: () => studio.undo(),
  },
  {
    id: 'edit.redo',
    title: 'Redo',
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    icon: Redo2,
    repeats: true,
    enabled: () => state().redo.length > 0,
    run: () => studio.redo(),
  },
]);

const view = grouped('Window', [
  {
    id: 'window.mode',
    title: 'Switch between Setup and Animate',
    keys: ['Shift+A'],
    run: () => studio.setMode(state().mode === 'setup' ? 'animate' : 'setup'),
  },
  {
    id: 'window.panels',
    title: 'Hide the panels',
    keys: ['Mod+\\'],
    checked: () => useLayout.getState().panelsHidden,
    run: () => useLayout.setState(({ panelsHidden }) => ({ panelsHidden: !panelsHidden })),
  },
  {
    id: 'window.theme',
    title: 'Dark theme',
    enabled: () => true,
    checked: isDark,
    run: () => useLayout.setState({ theme: isDark() ? 'light' : 'dark' }),
  },
  {
    id: 'help.palette',
    title: 'Find a command…',
    keys: ['Mod+K', 'Mod+P'],
    icon: Search,
    enabled: isReady,
    run: () => showDialog({ kind: 'palette' }),
  },
  {
    id: 'help.shortcuts',
    title: 'Keyboard shortcuts',
    keys: ['?'],
    icon: Keyboard,
    enabled: () => true,
    run: () => showDialog({ kind: 'shortcuts' }),
  },
  {
    id: 'help.lessons',
    title: 'Lessons: how it works',
    icon: BookOpen,
    enabled: () => true,
    run: () => window.open('learn/', '_blank', 'noopener'),
  },
]);

export const appActions = [...file, ...history, ...view];
