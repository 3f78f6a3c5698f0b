import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { ProgressBar } from 'react-aria-components';
import { type Job, type Message, studio, useStudio } from '#model';
import { Button, IconButton } from '#ui';
import './messages.css';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };
const MOST_SHOWN = 3;
/** Errors, and warnings that offer a way forward, stay until they are dismissed. */
const READING_MS = { info: 6000, warning: 15_000 };

// An error is about the character that was open, or a file that failed to take its place.
useStudio.subscribe((now, before) => {
  if (now.name === before.name) return;
  for (const { id, level } of before.messages) if (level === 'error') studio.dismiss(id);
});

function Toast({ message }: { message: Message }): ReactElement {
  const { id, level, text, action } = message;
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    if (isHeld || level === 'error' || (level === 'warning' && action)) return;
    const timer = setTimeout(() => studio.dismiss(id), READING_MS[level] * (action ? 2 : 1));
    return () => clearTimeout(timer);
  }, [id, level, action, isHeld]);

  const Icon = ICONS[level];
  return (
    <div
      className={`toast ${level}`}
      role={level === 'error' ? 'alert' : 'status'}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <Icon />
      <p>{text}</p>
      {action && (
        <Button
          onPress={() => {
            studio.dismiss(id);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" placement="top" onPress={() => studio.dismiss(id)} />
    </div>
  );
}

export function Progress({ job }: { job: Job }): ReactElement {
  return (
    <div className="progress">
      <ProgressBar
        aria-label={job.title}
        value={job.share}
        maxValue={1}
        isIndeterminate={job.share === undefined}
      >
        <strong className="truncate">{job.title}</strong>
        <span className="bar">
          <span style={job.share === undefined ? undefined : { width: `${job.share * 100}%` }} />
        </span>
        <span className="muted truncate">{job.step || 'Starting'}</span>
      </ProgressBar>
      <Button onPress={job.cancel}>Cancel</Button>
    </div>
  );
}

/** What the core has to say, and the work in the background, at the foot of the element around. */
export function Messages({ withJob = true }: { withJob?: boolean }): ReactElement {
  const messages = useStudio((state) => state.messages);
  const job = useStudio((state) => state.job);
  return (
    <div className="messages" aria-live="polite">
      {messages.slice(-MOST_SHOWN).map((message) => (
        <Toast key={message.id} message={message} />
      ))}
      {withJob && job && (
        <div className="toast">
          <Progress job={job} />
        </div>
      )}
    </div>
  );
}
