import { Pause, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { ToggleButton } from 'react-aria-components';
import { runAction } from '#actions';
import { type ClipSummary, studio, useStudio } from '#model';
import { ActionButton, IconButton, NumberField, Segmented, Select, Tip } from '#ui';
import { snapped, stopAt, useTimeline } from './store.ts';

const SPEEDS = ['0.1', '0.25', '0.5', '1', '2'].map((value) => ({ value, label: `${value}×` }));
const VIEWS = [
  { value: 'keys', label: 'Keys' },
  { value: 'curves', label: 'Curves' },
] as const;

function Clock(): ReactElement {
  const time = useStudio((state) => Number(state.time.toFixed(2)));
  const fps = useTimeline((state) => state.fps);
  const go = (to: number): void => stopAt(snapped(to));
  return (
    <NumberField
      label="Playhead"
      unit="s"
      min={0}
      step={1 / fps}
      value={time}
      onChange={go}
      onScrub={() => ({ move: go, end: () => undefined, cancel: () => go(time) })}
    />
  );
}

function FrameCount({ duration }: { duration: number }): ReactElement {
  const fps = useTimeline((state) => state.fps);
  const frame = useStudio((state) => Math.round(state.time * fps));
  return (
    <span className="muted duration">
      frame {frame} of {Math.round(duration * fps)}
    </span>
  );
}

export function Transport({ clip }: { clip: ClipSummary }): ReactElement {
  const playing = useStudio((state) => state.playing);
  const autoKey = useStudio((state) => state.autoKey);
  const speed = useStudio((state) => state.speed);
  const view = useTimeline((state) => state.view);
  return (
    <div className="panel-title transport">
      <ActionButton id="play.start" placement="top" />
      <ActionButton id="play.key-before" placement="top" />
      <IconButton
        className="primary play"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        keys="Space"
        placement="top"
        onPress={() => runAction('play.toggle')}
      />
      <ActionButton id="play.key-after" placement="top" />
      <Clock />
      <FrameCount duration={clip.duration} />
      <Select
        label="Playing speed"
        options={SPEEDS}
        value={String(speed)}
        onChange={(value) => studio.configure({ speed: Number(value) })}
      />
      <span className="divider" />
      <ActionButton id="play.repeat" placement="top" />
      <ActionButton id="play.physics" placement="top" />
      <ActionButton id="play.onion" placement="top" />
      <span className="spacer" />
      <Tip label="Key each change that you make" keys="Shift+K" placement="top">
        <ToggleButton
          className="button auto-key"
          isSelected={autoKey}
          onPress={() => runAction('keys.auto')}
        >
          Auto-key
        </ToggleButton>
      </Tip>
      <ActionButton id="keys.pose" placement="top" />
      <ActionButton id="keys.event" placement="top" />
      <span className="divider" />
      <ActionButton id="keys.fit" placement="top" />
      <Segmented
        label="Timeline view"
        options={VIEWS}
        value={view}
        onChange={(to) => useTimeline.setState({ view: to })}
      />
    </div>
  );
}
