import type { ReactElement } from 'react';
import { type Creature, studio, useStudio } from '#model';
import { Button, Select } from '#ui';
import { limbsOf } from '../roles.ts';
import { useTools } from '../store.ts';

const PAIRS: Record<string, string[]> = {
  biped: ['arm', 'leg'],
  quadruped: ['leg_fore', 'leg_hind'],
  bird: ['wing', 'leg'],
};
const NUMBERED: Record<string, string> = { fish: 'fin', radial: 'tentacle', plant: 'branch' };

/** The limbs that such a creature could have, and that were not found. */
function missedLimbs({ plan, facing, chains }: Creature): string[] {
  const isNew = (name: string): boolean => !chains.some((chain) => chain.name === name);
  const sides = facing === 'front' ? ['left', 'right'] : ['near', 'far'];
  const paired = (PAIRS[plan] ?? []).flatMap((part) => sides.map((side) => `${part}_${side}`));
  let number = 1;
  const numbered = (): string => `${NUMBERED[plan] ?? 'limb'}${number}`;
  while (!isNew(numbered())) number++;
  return [...paired, 'tail', numbered()].filter(isNew);
}

export function cutLimb(limb: string, outline: number[][]): void {
  void studio.runInBackground({ do: 'cut_limb', limb, outline }, 'Cut limb');
}

export function LassoOptions(): ReactElement {
  const outline = useStudio((state) => state.outline);
  const limb = useTools((state) => state.limb);
  if (!outline?.creature?.skin) {
    return <p className="muted">Only a creature that is one flat picture has limbs to cut.</p>;
  }
  const options = [
    ...limbsOf(outline).map(({ name }) => ({ value: name, label: name })),
    ...missedLimbs(outline.creature).map((name) => ({ value: name, label: `Add ${name}` })),
  ];
  return (
    <>
      <Select
        label="Limb"
        placeholder="The limb in the loop"
        options={options}
        value={limb ?? undefined}
        onChange={(name) => useTools.setState({ limb: name })}
      />
      {limb && outline.creature.lassos.some((lasso) => lasso.limb === limb) && (
        <Button onPress={() => cutLimb(limb, [])}>Go back to the guess</Button>
      )}
    </>
  );
}
