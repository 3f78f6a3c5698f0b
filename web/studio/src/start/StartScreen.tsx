import { FilePlus, ImageUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { runAction } from '#actions';
import { studio, useStudio } from '#model';
import { Button, Shortcut } from '#ui';
import icon from '../shell/icon.svg';
import { Messages, Progress } from '../shell/Messages.tsx';
import './start.css';

function Invitation(): ReactElement {
  const ready = useStudio((state) => state.ready);
  return (
    <>
      <ImageUp />
      <h2>Drop a picture of your character</h2>
      <p className="muted">
        It is rigged and moving in a moment. PNG, JPEG, layered PSD or OpenRaster, glTF, BVH or a
        saved rig.
      </p>
      <div className="ways">
        <Button variant="primary" isDisabled={!ready} onPress={() => runAction('file.open')}>
          Choose a file…
        </Button>
        <span className="muted">
          or paste it with <Shortcut keys="Mod+V" />
        </span>
      </div>
    </>
  );
}

/** What shows while nothing is open. */
export function StartScreen(): ReactElement {
  const job = useStudio((state) => state.job);
  const isBusy = useStudio((state) => !state.ready || state.job !== null);
  return (
    <main className="start">
      <div className="sheet">
        <header>
          <img src={icon} alt="" />
          <h1>Rigwright</h1>
          <a href="learn/">How it works</a>
        </header>
        <section className="drop-zone" aria-label="Open your own art">
          {job ? <Progress job={job} /> : <Invitation />}
        </section>
        <h2 className="muted">Or start from one of these</h2>
        <div className="examples">
          {studio.examples.map(({ name, description, thumbnail }) => (
            <AriaButton
              key={name}
              isDisabled={isBusy}
              onPress={() => void studio.openExample(name)}
            >
              <img src={thumbnail} alt="" draggable={false} />
              <strong>{name}</strong>
              <span className="muted">{description}</span>
            </AriaButton>
          ))}
          <AriaButton isDisabled={isBusy} onPress={() => runAction('file.new')}>
            <span className="blank-rig">
              <FilePlus />
            </span>
            <strong>Empty rig</strong>
            <span className="muted">Build one by hand</span>
          </AriaButton>
        </div>
        <p className="muted promise">It all runs on this machine. Nothing is uploaded.</p>
      </div>
      <Messages withJob={false} />
    </main>
  );
}
