import { Download } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { RadioButton, RadioField, RadioGroup } from 'react-aria-components';
import { downloadFile, studio, useStudio } from '#model';
import { Button, Dialog } from '#ui';
import { Progress } from '../shell/Messages.tsx';
import { type Choices, firstChoices, optionsOf, withFormat } from './choices.ts';
import './export.css';
import { ExportOptionRows } from './ExportOptionRows.tsx';
import { FORMATS } from './formats.ts';
import { SheetPlayer } from './SheetPlayer.tsx';
import { type Shown, useMade } from './useMade.ts';

function sizeOf(files: readonly File[]): string {
  const kilobytes = files.reduce((sum, { size }) => sum + size, 0) / 1000;
  return kilobytes < 1000 ? `${Math.ceil(kilobytes)} KB` : `${(kilobytes / 1000).toFixed(1)} MB`;
}

function Preview({
  made,
  choices,
}: {
  made: Shown | null | undefined;
  choices: Choices;
}): ReactElement {
  const job = useStudio((state) => state.job);
  const fault = useStudio((state) => state.messages.findLast(({ level }) => level === 'error'));
  return (
    <div className={made?.picture ? 'preview chequered' : 'preview'}>
      {made?.picture && <img src={made.picture} alt="Preview of the export" />}
      {made && choices.format === 'sheet' && <SheetPlayer files={made.files} clip={choices.clip} />}
      {made === undefined && job && <Progress job={job} />}
      {made === null && (
        <p className="empty">{fault?.text ?? 'Nothing was made. Change an option to try again.'}</p>
      )}
    </div>
  );
}

/** The preview is the export itself, so that what is seen is what is downloaded. */
export function ExportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [choices, setChoices] = useState(firstChoices);
  const hasClips = useStudio((state) => Boolean(state.outline?.clips.length));
  const lacksClips =
    hasClips && FORMATS[choices.format].has.includes('clips') && choices.clips.length === 0;
  const made = useMade(lacksClips ? null : optionsOf(choices));
  const set = (change: Partial<Choices>): void => setChoices({ ...choices, ...change });

  useEffect(() => {
    if (!useStudio.getState().playing) return;
    studio.pause();
    return () => studio.play();
  }, []);

  return (
    <Dialog title="Export" width={Math.max(960, 0.62 * window.innerWidth)} onClose={onClose}>
      <div className="export">
        <RadioGroup
          aria-label="Format"
          value={choices.format}
          onChange={(format) => setChoices(withFormat(choices, format as Choices['format']))}
        >
          {Object.entries(FORMATS).map(([format, { title, use, icon: Icon }]) => (
            <RadioField key={format} value={format}>
              <RadioButton className="format">
                <Icon />
                <strong>{title}</strong>
                <span className="muted">{use}</span>
              </RadioButton>
            </RadioField>
          ))}
        </RadioGroup>
        {lacksClips ? (
          <p className="empty">Choose at least one clip.</p>
        ) : (
          <Preview made={made} choices={choices} />
        )}
        <div className="options">
          <ExportOptionRows choices={choices} set={set} />
          {made?.notes.map((note, index) => (
            <p key={index} className="muted">
              {note}
            </p>
          ))}
        </div>
      </div>
      <div className="dialog-buttons">
        <span className="muted truncate spacer" role="status">
          {made && `${made.files.map(({ name }) => name).join(', ')} · ${sizeOf(made.files)}`}
        </span>
        <Button
          variant="primary"
          icon={Download}
          isDisabled={!made}
          onPress={() => made?.files.forEach(downloadFile)}
        >
          Download
        </Button>
      </div>
    </Dialog>
  );
}
