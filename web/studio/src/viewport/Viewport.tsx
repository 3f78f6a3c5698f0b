import { type ReactElement, useEffect, useRef } from 'react';
import { Toolbar } from 'react-aria-components';
import { refreshActions, registerActions } from '#actions';
import { studio, useStudio } from '#model';
import { ActionButton, Separator } from '#ui';
import { useView } from '../stage/store.ts';
import { keepToolUsable, toolActions } from '../tools/actions.ts';
import { useActiveTool } from '../tools/index.ts';
import { useTools } from '../tools/store.ts';
import { ToolBar, ToolOptions } from '../tools/ToolBar.tsx';
import { viewActions } from './actions.ts';
import { Controller } from './controller.ts';
import './viewport.css';

function Hint(): ReactElement {
  const tool = useActiveTool();
  const mode = useStudio((state) => state.mode);
  const hint = useView((view) => view.hint);
  const usual = typeof tool.hint === 'string' ? tool.hint : tool.hint[mode];
  return <p className="viewport-hint">{hint ?? usual}</p>;
}

function ViewBar(): ReactElement {
  return (
    <Toolbar className="floating view-bar" aria-label="View" orientation="vertical">
      {['bones', 'mesh', 'weights', 'ranges'].map((id) => (
        <ActionButton key={id} id={`view.${id}`} placement="left" />
      ))}
      <Separator className="divider" />
      <ActionButton id="view.frame" placement="left" />
    </Toolbar>
  );
}

/** The character, with its overlays and tools. It fills its box. */
export function Viewport(): ReactElement {
  const art = useRef<HTMLDivElement>(null);
  const over = useRef<HTMLCanvasElement>(null);
  const under = useRef<HTMLCanvasElement>(null);
  const isSolid = useStudio((state) => state.outline?.space === '3d');

  useEffect(() => {
    if (!art.current || !over.current || !under.current) return;
    const controller = new Controller(over.current, under.current);
    const stops = [
      () => controller.dispose(),
      studio.mount(art.current),
      registerActions([...toolActions(), ...viewActions(art.current)]),
      useView.subscribe(refreshActions),
      useTools.subscribe(refreshActions),
      useStudio.subscribe(keepToolUsable),
    ];
    return () => stops.forEach((stop) => stop());
  }, []);

  return (
    <div className={isSolid ? 'viewport solid' : 'viewport'} data-scope="viewport">
      <canvas ref={under} className="viewport-layer" aria-hidden />
      <div ref={art} className="viewport-layer" />
      <canvas
        ref={over}
        className="viewport-layer viewport-input"
        role="application"
        aria-label="Character"
        tabIndex={0}
      />
      <div className="viewport-controls">
        <ToolBar />
        <ToolOptions />
        <ViewBar />
        <Hint />
      </div>
    </div>
  );
}
