import { type ReactElement, type ReactNode, useEffect, useLayoutEffect } from 'react';
import { useStudio } from '#model';
import { Dialog } from '#ui';
import { ExportDialog } from '../export/ExportDialog.tsx';
import { CommandDialog } from '../palette/CommandDialog.tsx';
import { Palette } from '../palette/Palette.tsx';
import { ShortcutSheet } from '../palette/ShortcutSheet.tsx';
import { closeDialog, type OpenDialog, useDialog } from '../shell/dialogs.ts';
import { StartScreen } from '../start/StartScreen.tsx';
import './app.css';
import { Boundary } from './Boundary.tsx';
import { DropTarget } from './DropTarget.tsx';
import { DroppedDialog, UnsavedDialog } from './FileDialogs.tsx';
import { useLayout } from './layout.ts';
import { Workspace } from './Workspace.tsx';

function dialogFor(open: OpenDialog): ReactElement {
  switch (open.kind) {
    case 'palette':
      return <Palette onClose={closeDialog} />;
    case 'shortcuts':
      return <ShortcutSheet onClose={closeDialog} />;
    case 'export':
      return <ExportDialog onClose={closeDialog} />;
    case 'command':
      return <CommandDialog name={open.name} given={open.given} onClose={closeDialog} />;
    case 'dropped':
      return <DroppedDialog files={open.files} onClose={closeDialog} />;
    case 'unsaved':
      return <UnsavedDialog proceed={open.proceed} onClose={closeDialog} />;
  }
}

const inDialog = (notice: ReactNode): ReactElement => (
  <Dialog title="Something went wrong" width={400} onClose={closeDialog}>
    {notice}
  </Dialog>
);

function Dialogs(): ReactNode {
  const open = useDialog((state) => state.open);
  return (
    open && (
      <Boundary key={open.kind} frame={inDialog}>
        {dialogFor(open)}
      </Boundary>
    )
  );
}

export function App(): ReactElement {
  const isOpen = useStudio((state) => state.outline !== null);
  const name = useStudio((state) => state.name);
  const theme = useLayout((layout) => layout.theme);

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? 'system';
  }, [theme]);
  useEffect(() => {
    document.title = isOpen ? `${name} · Rigwright` : 'Rigwright';
  }, [isOpen, name]);

  return (
    <>
      {isOpen ? <Workspace /> : <StartScreen />}
      <DropTarget />
      <Dialogs />
    </>
  );
}
