import { Trash } from 'lucide-react';
import type { ReactElement } from 'react';
import { runAction } from '#actions';
import { useStudio } from '#model';
import { counted, IconButton, NumberField, Select, TextField } from '#ui';
import { replaceEvent } from '../timeline/clips.ts';
import { curvesOf, heightOf, withHeight } from '../timeline/curves.ts';
import { easingOf, EASINGS } from '../timeline/easings.ts';
import {
  changed,
  delayed,
  earliestOf,
  type PlacedKey,
  replaceKeys,
  setCurve,
} from '../timeline/keys.ts';
import type { ClipEvent } from '../timeline/store.ts';
import { Row, Section } from './parts.tsx';

const EASING_OPTIONS = EASINGS.map(({ label }) => ({ value: label, label }));

const remove = (
  <IconButton icon={Trash} label="Delete" keys="Delete" onPress={() => runAction('keys.remove')} />
);

function KeyValue({ placed }: { placed: PlacedKey }): ReactElement {
  const isFlat = useStudio((state) => state.outline?.space === '2d');
  const curves = curvesOf(placed.track, isFlat);
  return (
    <Row label="Value">
      {curves.map((curve) => {
        const prefix = curves.length > 1 ? 'XYZ'.charAt(curve.axis) : '';
        const set = (height: number): void => {
          const fresh = changed([placed], ({ key }) => ({ value: withHeight(curve, key, height) }));
          replaceKeys([placed], fresh, 'Change key');
        };
        return (
          <NumberField
            key={prefix}
            label={`Key value ${prefix}`.trim()}
            prefix={prefix}
            step={0.1}
            value={heightOf(curve, placed.key)}
            onChange={set}
          />
        );
      })}
    </Row>
  );
}

export function KeyInspector({ keys }: { keys: PlacedKey[] }): ReactElement {
  const only = keys.length === 1 ? keys[0] : undefined;
  const start = earliestOf(keys);
  const easings = [...new Set(keys.map(({ key }) => easingOf(key)?.label))];
  const choose = (label: string): void => {
    const easing = EASINGS.find((each) => each.label === label);
    if (easing) setCurve(easing.curve, easing.ease);
  };
  return (
    <Section
      title={only ? `Key on ${only.track.channel}` : counted(keys.length, 'key')}
      extra={remove}
    >
      <Row label={only ? 'Time' : 'Start'}>
        <NumberField
          label="Key time"
          unit="s"
          min={0}
          step={0.01}
          value={start}
          onChange={(time) => replaceKeys(keys, delayed(keys, time - start), 'Move keys')}
        />
      </Row>
      {only && <KeyValue placed={only} />}
      <Row label="Curve" help="How it travels to the next key.">
        <Select
          label="Curve"
          options={EASING_OPTIONS}
          value={easings.length === 1 ? easings[0] : undefined}
          placeholder={easings.length === 1 ? 'Custom' : 'Mixed'}
          onChange={choose}
        />
      </Row>
    </Section>
  );
}

export function EventInspector({ event }: { event: ClipEvent }): ReactElement {
  return (
    <Section title="Event" extra={remove}>
      <Row label="Name">
        <TextField
          label="Event name"
          value={event.name}
          onChange={(name) => replaceEvent(event, { ...event, name })}
        />
      </Row>
      <Row label="Time">
        <NumberField
          label="Event time"
          unit="s"
          min={0}
          step={0.01}
          value={event.time}
          onChange={(time) => replaceEvent(event, { ...event, time })}
        />
      </Row>
      <p className="muted">Your game is told its name when the clip passes it.</p>
    </Section>
  );
}
