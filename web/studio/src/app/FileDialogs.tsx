import { FolderOpen, Footprints, ImagePlus, type LucideIcon, PaintBucket } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { studio, useStudio } from '#model';
import { Button, Dialog } from '#ui';
import { type FileUse, openFiles, usesOf } from '../shell/files.ts';
import { borrowMotion } from '../timeline/borrowed.ts';

interface Offer {
  icon: LucideIcon;
  title: string;
  detail: string;
  run: (files: File[]) => unknown;
}

const OFFERS: Record<FileUse, Offer> = {
  repaint: {
    icon: PaintBucket,
    title: 'Update the art',
    detail: 'It is this character, repainted. Bones, weights and clips are kept.',
    run: (files) => studio.repaint(files),
  },
  add: {
    icon: ImagePlus,
    title: 'Add it to this rig',
    detail: 'It is a prop or a part, to place and attach.',
    run: (files) => studio.addArt(files),
  },
  motion: {
    icon: Footprints,
    title: 'Play it on this character',
    detail: 'It is a humanoid motion, which becomes a new clip.',
    run: borrowMotion,
  },
  open: {
    icon: FolderOpen,
    title: 'Open it as a new character',
    detail: 'This one is closed.',
    run: openFiles,
  },
};

/** Asks what files are for, when they could serve the open character. */
export function DroppedDialog(props: { files: File[]; onClose: () => void }): ReactElement {
  const { files, onClose } = props;
  const subject = files.length === 1 ? files[0]?.name : `this set of ${files.length} files`;
  return (
    <Dialog title={`What is ${subject} for?`} width={440} onClose={onClose}>
      <div className="dialog-body">
        {usesOf(files).map((use, index) => {
          const { icon: Icon, title, detail, run } = OFFERS[use];
          const choose = (): void => {
            onClose();
            void run(files);
          };
          return (
            <AriaButton key={use} className="offer" autoFocus={index === 0} onPress={choose}>
              <Icon />
              <strong>{title}</strong>
              <span className="muted">{detail}</span>
            </AriaButton>
          );
        })}
      </div>
    </Dialog>
  );
}

export function UnsavedDialog(props: {
  proceed: () => unknown;
  onClose: () => void;
}): ReactElement {
  const name = useStudio((state) => state.name);
  const finish = async (saveFirst: boolean): Promise<void> => {
    props.onClose();
    if (!saveFirst || (await studio.save())) await props.proceed();
  };
  return (
    <Dialog title={`Save ${name} first?`} width={400} onClose={props.onClose}>
      <p className="dialog-body">It is about to be closed, and has changes that are not saved.</p>
      <div className="dialog-buttons">
        <Button onPress={() => void finish(false)}>Discard the changes</Button>
        <span className="spacer" />
        <Button onPress={props.onClose}>Cancel</Button>
        <Button variant="primary" autoFocus onPress={() => void finish(true)}>
          Save
        </Button>
      </div>
    </Dialog>
  );
}
