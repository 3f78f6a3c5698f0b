import type { CSSProperties, ReactElement } from 'react';
import { useStudio } from '#model';
import { Messages } from '../shell/Messages.tsx';
import { ClipList } from '../timeline/ClipList.tsx';
import { Timeline } from '../timeline/Timeline.tsx';
import { Viewport } from '../viewport/Viewport.tsx';
import { Boundary } from './Boundary.tsx';
import { useLayout } from './layout.ts';
import { LeftPanel, RightPanel } from './SidePanels.tsx';
import { Splitter } from './Splitter.tsx';
import { TopBar } from './TopBar.tsx';

/** The editor: the art in the middle, and panels around it. */
export function Workspace(): ReactElement {
  const { left, right, bottom, panelsHidden } = useLayout();
  const isAnimating = useStudio((state) => state.mode === 'animate');
  const sizes = {
    '--left': `${panelsHidden ? 0 : left}px`,
    '--right': `${panelsHidden ? 0 : right}px`,
    '--bottom': `${panelsHidden || !isAnimating ? 0 : bottom}px`,
  };
  return (
    <div className="workspace" style={sizes as CSSProperties}>
      <TopBar />
      {!panelsHidden && (
        <aside className="panel left" aria-label="Structure">
          <Boundary>
            <LeftPanel />
          </Boundary>
          <Splitter size="left" label="Width of the tree" min={160} max={520} />
        </aside>
      )}
      <main className="middle">
        <Boundary>
          <Viewport />
        </Boundary>
        <Messages />
      </main>
      {!panelsHidden && (
        <aside className="panel right" aria-label="Inspector">
          <Splitter size="right" label="Width of the inspector" min={248} max={520} />
          <Boundary>
            <RightPanel />
          </Boundary>
        </aside>
      )}
      {!panelsHidden && isAnimating && (
        <section className="panel bottom" aria-label="Timeline" data-scope="timeline">
          <Splitter size="bottom" label="Height of the timeline" min={120} max={700} />
          <Boundary>
            <ClipList />
            <Timeline />
          </Boundary>
        </section>
      )}
    </div>
  );
}
