import { type ReactNode, useEffect, useState } from 'react';
import { studio } from '#model';
import { receiveFiles } from '../shell/files.ts';

/** Takes files that are dropped anywhere in the window, or pasted. */
export function DropTarget(): ReactNode {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const claim = (event: Event, transfer: DataTransfer | null): transfer is DataTransfer => {
      if (!transfer?.types.includes('Files')) return false;
      event.preventDefault();
      event.stopPropagation();
      return true;
    };
    const take = (event: Event, transfer: DataTransfer | null): void => {
      setOver(false);
      if (claim(event, transfer)) void studio.filesOf(transfer).then(receiveFiles);
    };
    window.addEventListener('dragover', (e) => setOver(claim(e, e.dataTransfer)), options);
    window.addEventListener('dragleave', (e) => e.relatedTarget ?? setOver(false), options);
    window.addEventListener('drop', (e) => take(e, e.dataTransfer), options);
    window.addEventListener('paste', (e) => take(e, e.clipboardData), options);
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-target">
        <span>Drop it anywhere</span>
      </div>
    )
  );
}
