import { drawWith, isFrameDue, onFrame } from './clock.ts';
import { core, session } from './core.ts';
import { begin, checkExpression, keyPose, redo, run, set, undo } from './editing.ts';
import { addArt, addMotion, provide, repaint, runInBackground } from './files/adding.ts';
import { examples } from './files/examples.ts';
import { filesOf } from './files/inputs.ts';
import { close, open, openEmpty, openExample } from './files/opening.ts';
import { download, make, save } from './files/saving.ts';
import { attempt, dismiss, notify } from './messages.ts';
import { configure, pause, play, seek, setMode, shake, showClip } from './playback.ts';
import { mount } from './render/mount.ts';
import { start } from './start.ts';
import { useStudio } from './store.ts';
import type { Studio } from './types.ts';
import { camera, complete, node, sample, scene, select } from './view.ts';

export type * from '#engine/studio';
export type * from './types.ts';
export { downloadFile } from './files/saving.ts';
export { useStudio };

export const studio: Studio = {
  start,
  examples,
  // A file may be dropped before the core has loaded.
  open: (files) => start().then(() => open(files)),
  openExample: (name) => start().then(() => openExample(name)),
  filesOf: async (transfer) => (await attempt(() => filesOf(transfer))) ?? [],
  ...{ openEmpty, close, addArt, addMotion, repaint, provide, download, make },
  runInBackground: (commands, label) => runInBackground(commands, label),
  dismissReport: () => useStudio.setState({ report: null }),
  looksLikeRepaint: (file) => session().looksLikeRepaint(file.name),
  save: () => save(),
  ...{ run, set, keyPose, begin, undo, redo, checkExpression, complete, sample, node, select },
  unusedName: (stem) => session().unusedName(stem),
  toAngles: (orientation) => core().engine.toAngles(orientation),
  fromAngles: ([x = 0, y = 0, z = 0]) => core().engine.fromAngles([x, y, z]),
  ...{ setMode, showClip, seek, play, pause, configure, shake, mount, camera, scene },
  ...{ onFrame, isFrameDue, notify, dismiss },
};

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    rigwright: { studio: Studio; useStudio: typeof useStudio; drawWith: typeof drawWith };
  }
}

window.rigwright = { studio, useStudio, drawWith };
