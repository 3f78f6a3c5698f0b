import type { ReactElement, ReactNode } from 'react';
import { type OutlineNode, studio, useStudio } from '#model';
import { Select } from '#ui';
import { Row, Section } from '../inspector/parts.tsx';
import { choiceAt, choicesOf } from '../inspector/switches.ts';
import { stopOnFrame } from '../timeline/store.ts';

/** It changes the rig itself, and so every clip, unless the clip on show keys this switch. */
function choose(property: string, value: number, label: string): void {
  const { mode, tracks } = useStudio.getState();
  if (mode === 'animate' && tracks.some(({ channel }) => channel === property)) {
    stopOnFrame();
    studio.set([{ channel: property, value: [value] }], label);
  } else {
    studio.run({ do: 'set', property, value }, { label });
  }
}

function SwitchRow({ node }: { node: OutlineNode }): ReactElement {
  const channel = `${node.name}.choice`;
  const chosen = useStudio(({ outline }) => choiceAt(node, outline && studio.scene.value(channel)));
  return (
    <Row label={node.name}>
      <Select
        label={`Switch ${node.name}`}
        options={choicesOf(node)}
        value={chosen}
        onChange={(index) => choose(channel, Number(index), `Switch ${node.name}`)}
      />
    </Row>
  );
}

export function SwitchSection(): ReactNode {
  const nodes = useStudio((state) => state.outline?.nodes) ?? [];
  const switches = nodes.filter(({ kind }) => kind === 'switch');
  return (
    switches.length > 0 && (
      <Section title="Switches" help="Each shows one of its parts, such as a mouth or a weapon.">
        {switches.map((node) => (
          <SwitchRow key={node.id} node={node} />
        ))}
      </Section>
    )
  );
}
