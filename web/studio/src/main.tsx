import '#ui';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenForShortcuts, refreshActions, registerActions } from '#actions';
import { studio, useStudio } from '#model';
import { appActions } from './app/actions.ts';
import { App } from './app/App.tsx';
import { useLayout } from './app/layout.ts';
import { timelineActions } from './timeline/actions.ts';
import { useTimeline } from './timeline/store.ts';
import { treeActions } from './tree/actions.ts';

registerActions([...appActions, ...treeActions, ...timelineActions]);
for (const store of [useStudio, useLayout, useTimeline]) store.subscribe(refreshActions);
listenForShortcuts();

const host = document.getElementById('studio');
if (host) {
  createRoot(host).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
void studio.start();
