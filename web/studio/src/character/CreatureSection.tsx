import { CircleQuestionMark } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { type Command, type Creature, studio, useStudio } from '#model';
import { counted, Segmented, titleOf } from '#ui';
import { Row, Section } from '../inspector/parts.tsx';

/** In plain words, for those who have never rigged. */
const PLANS = [
  ['biped', 'Two legs'],
  ['quadruped', 'Four legs'],
  ['bird', 'Bird'],
  ['fish', 'Fish'],
  ['serpent', 'Snake'],
  ['radial', 'Many legs'],
  ['plant', 'Plant'],
  ['other', 'Other'],
] as const;
const FACINGS = (['left', 'front', 'right'] as const).map((value) => ({
  value,
  label: titleOf(value),
}));
const UNSURE_BELOW = 0.5;

/** A body that gets about in a new way shows that way at once. */
async function correct(change: Omit<Extract<Command, { do: 'creature' }>, 'do'>): Promise<void> {
  const before = useStudio.getState().outline?.clips.map(({ name }) => name) ?? [];
  if (!(await studio.runInBackground({ do: 'creature', ...change }, 'Correct the body'))) return;
  const { outline, mode } = useStudio.getState();
  const gait = outline?.clips.find(({ name, loop }) => loop && !before.includes(name));
  if (!gait || mode !== 'animate') return;
  studio.showClip(gait.name);
  studio.play();
}

function partsOf({ chains }: Creature): string {
  const counts = new Map<string, number>();
  for (const { part } of chains) counts.set(part, (counts.get(part) ?? 0) + 1);
  return [...counts]
    .filter(([part]) => part !== 'spine' && part !== 'neck')
    .map(([part, count]) => counted(count, part, part === 'branch' ? 'branches' : undefined))
    .join(', ');
}

function Plans({ plan }: Pick<Creature, 'plan'>): ReactElement {
  return (
    <ToggleButtonGroup
      className="plans"
      aria-label="Body plan"
      disallowEmptySelection
      selectedKeys={[plan]}
    >
      {PLANS.map(([value, label]) => (
        <ToggleButton
          key={value}
          id={value}
          className="button"
          onPress={() => correct({ plan: value })}
        >
          {label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

/** What the picture was taken for, and the one click that corrects a wrong guess. */
export function CreatureSection(): ReactNode {
  const creature = useStudio((state) => state.outline?.creature);
  if (!creature) return null;
  const parts = partsOf(creature);
  return (
    <Section
      title="Body"
      help="It decides the bones and the motions. Clips that you have edited are kept."
    >
      {creature.sureness < UNSURE_BELOW && (
        <p className="note">
          <CircleQuestionMark />
          This is a guess. If it is wrong, choose the nearest body.
        </p>
      )}
      <Plans plan={creature.plan} />
      <Row label="Facing">
        <Segmented
          label="Facing"
          options={FACINGS}
          value={creature.facing}
          onChange={(facing) => correct({ facing })}
        />
      </Row>
      {parts && <p className="muted">Found {parts}.</p>}
    </Section>
  );
}
