import { Lock, LockOpen } from 'lucide-react';
import type { CSSProperties, ReactElement, ReactNode } from 'react';
import { type Command, type OutlineNode, studio, useStudio } from '#model';
import { Button, IconButton, Select } from '#ui';
import { isArt, isSkinned } from '../../stage/stage.ts';
import { paintedJoint } from '../roles.ts';
import { useSelectedNode } from '../selection.ts';
import { useTools, type Vertex } from '../store.ts';
import { Brush } from './fields.tsx';

function LockButton({ joint }: { joint: string }): ReactElement {
  const locked = useTools((state) => state.locked);
  const isLocked = locked.includes(joint);
  const others = locked.filter((name) => name !== joint);
  return (
    <IconButton
      icon={isLocked ? Lock : LockOpen}
      label={`Lock the weights of ${joint}`}
      isSelected={isLocked}
      onPress={() => useTools.setState({ locked: isLocked ? others : [...others, joint] })}
    />
  );
}

function Split({ node, primitive, vertex }: Vertex): ReactNode {
  // Painting changes weights, which are not in the outline.
  useStudio((state) => state.frame);
  const weights = studio.scene.weights(node, primitive, vertex);
  return (
    weights.length > 0 && (
      <div className="weight-split">
        <p className="muted">Vertex {vertex}</p>
        <ul aria-label="Weights of the vertex">
          {weights.map(({ joint, weight }) => (
            <li
              key={joint}
              className="option-row"
              style={{ '--share': `${weight * 100}%` } as CSSProperties}
            >
              <Button variant="quiet" onPress={() => studio.select([joint])}>
                <span className="truncate">{joint}</span>
                {Math.round(weight * 100)}%
              </Button>
              <LockButton joint={joint} />
            </li>
          ))}
        </ul>
      </div>
    )
  );
}

function bind({ name, kind }: OutlineNode): void {
  const commands: Command[] = [{ do: 'solve_weights', mesh: name }];
  if (kind === 'picture') commands.unshift({ do: 'trace', node: name });
  studio.run(commands, { label: 'Bind to bones' });
}

export function WeightsOptions(): ReactElement {
  const nodes = useStudio((state) => state.outline?.nodes) ?? [];
  const joint = useStudio(paintedJoint);
  const selected = useSelectedNode();
  const vertex = useTools((state) => state.vertex);
  const bones = nodes.filter(({ kind, name }) => kind === 'bone' || name === joint);
  const loose = [selected, ...(nodes.some(isSkinned) ? [] : nodes)].find(
    (node) => node && isArt(node) && !isSkinned(node),
  );
  if (bones.length === 0) return <p className="muted">Draw some bones first.</p>;
  if (loose) {
    return (
      <>
        <p className="muted">No bone bends {loose.name} yet.</p>
        <Button variant="primary" onPress={() => bind(loose)}>
          Bind to bones
        </Button>
      </>
    );
  }
  return (
    <>
      <div className="option-row">
        <Select
          label="Bone"
          placeholder="Choose a bone…"
          options={bones.map(({ name }) => ({ value: name, label: name }))}
          value={joint}
          onChange={(name) => studio.select([name])}
        />
        {joint && <LockButton joint={joint} />}
      </div>
      <Brush low="0" high="1">
        {vertex && <Split {...vertex} />}
      </Brush>
    </>
  );
}
