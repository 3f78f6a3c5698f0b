import { Unlink } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Command, type OutlineRange, studio, useStudio } from '#model';
import { Button, Checkbox, IconButton, Segmented, Slider } from '#ui';
import { isAttached, limitOf } from '../roles.ts';
import { useSelectedNode } from '../selection.ts';
import { useTools } from '../store.ts';
import { Flag } from './fields.tsx';

export function BoneOptions(): ReactElement {
  const kind = useTools((state) => state.boneKind);
  return (
    <>
      <Segmented
        label="What to draw"
        options={[
          { value: 'bone', label: 'Skeleton' },
          { value: 'pair', label: 'Point pair' },
        ]}
        value={kind}
        onChange={(boneKind) => useTools.setState({ boneKind })}
      />
      {kind === 'bone' && <Flag name="solveWeights">Solve weights again</Flag>}
    </>
  );
}

function RangeOptions({ range }: { range: OutlineRange }): ReactElement {
  const { from, to, distance } = range;
  const remove: Command = { do: 'remove_range', from, to };
  const limitAngle = (on: boolean): unknown =>
    studio.run(
      on
        ? { do: 'range', from, to, angle: [-45, 45] }
        : [remove, { do: 'range', from, to, distance }],
      { label: 'Change range' },
    );
  return (
    <div className="option-row">
      <span className="truncate muted">
        {from} → {to}
      </span>
      <Checkbox isSelected={range.angle !== undefined} onChange={limitAngle}>
        Limit the angle
      </Checkbox>
      <IconButton icon={Unlink} label="Remove the range" onPress={() => studio.run(remove)} />
    </div>
  );
}

export function PointOptions(): ReactElement {
  const point = useSelectedNode();
  const ranges = useStudio((state) => state.outline?.ranges) ?? [];
  if (point?.kind !== 'point') return <p className="muted">Select a point to see its ranges.</p>;
  return (
    <>
      <Checkbox
        isSelected={point.settings.fixed === true}
        onChange={(value) => studio.run({ do: 'set', property: `${point.name}.fixed`, value })}
      >
        Fixed in place
      </Checkbox>
      {ranges
        .filter(({ from, to }) => from === point.name || to === point.name)
        .map((range) => (
          <RangeOptions key={JSON.stringify([range.from, range.to])} range={range} />
        ))}
    </>
  );
}

export function AttachOptions(): ReactElement {
  const node = useSelectedNode();
  return (
    <>
      <Flag name="stretch">Stretch with the link</Flag>
      {node && isAttached(node) && (
        <Button icon={Unlink} onPress={() => studio.run({ do: 'detach', node: node.name })}>
          Detach
        </Button>
      )}
    </>
  );
}

export function IkOptions(): ReactElement {
  const bone = useSelectedNode();
  const flat = useStudio((state) => state.outline?.space === '2d');
  const limit = (name: string, on: boolean): unknown =>
    studio.run(
      on
        ? { do: 'limit', bone: name, ...(flat ? { angle: [-60, 60] } : { swing: 45 }) }
        : { do: 'set', property: `${name}.limit`, value: null },
      { label: 'Change limit' },
    );
  return (
    <>
      <Slider
        label="Bones"
        min={1}
        max={8}
        step={1}
        value={useTools((state) => state.chainBones)}
        onChange={(chainBones) => useTools.setState({ chainBones })}
      />
      {bone?.kind === 'bone' && (
        <Checkbox isSelected={limitOf(bone) !== undefined} onChange={(on) => limit(bone.name, on)}>
          <span className="truncate">Limit {bone.name}</span>
        </Checkbox>
      )}
    </>
  );
}
