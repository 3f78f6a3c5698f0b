import { Diamond, SquareFunction } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import {
  type Change,
  type Command,
  type OutlineNode,
  type PropertyInfo,
  type Refusal,
  studio,
  type StudioState,
  useStudio,
  type Value,
} from '#model';
import { Checkbox, IconButton, type Scrub, Select, titleOf } from '#ui';
import { stopOnFrame } from '../timeline/store.ts';
import { ancestorsOf } from '../tree/edits.ts';
import { ColourWell } from './ColourWell.tsx';
import { ExpressionField } from './ExpressionField.tsx';
import { Numbers } from './Numbers.tsx';
import { Row } from './parts.tsx';
import { channelsOf, ownersOf, setExpression } from './selected.ts';
import { choiceAt, choicesOf } from './switches.ts';

/** How a property's numbers are entered. One that is not listed takes small steps. */
const ENTRY: Record<string, { step?: number; min?: number; max?: number; unit?: string }> = {
  rotate: { step: 1, unit: '°' },
  orientation: { step: 1 },
  opacity: { min: 0, max: 1 },
  weight: { min: 0, max: 1 },
  tint: { min: 0, max: 1 },
  order: { step: 0.1 },
};

interface PropertyProps {
  node: OutlineNode;
  /** As commands name it: `rotate`, `morph[2]`. */
  property: string;
  info: PropertyInfo;
  label?: string;
}

/** Whether IK turns a node, so that the turn on show is not the one that Setup edits. */
function isSolved({ outline }: StudioState, node: OutlineNode): boolean {
  const line = [node.name, ...ancestorsOf(node.name)];
  return (
    outline?.nodes.some(
      ({ kind, settings }) => kind === 'ik' && line.includes(String(settings.root)),
    ) ?? false
  );
}

function valueOf(state: StudioState, node: OutlineNode, property: string): Value {
  const rest = node.values[property] ?? [];
  const isTurn = property === 'rotate' || property === 'orientation';
  if (!state.outline || (state.mode === 'setup' && isTurn && isSolved(state, node))) return rest;
  return studio.scene.value(`${node.name}.${property}`) ?? rest;
}

/** Gives the selected nodes the numbers that are entered: all of them, or only the one at `index`. */
function changer({ property, info }: PropertyProps, index?: number): (to: Value) => Change[] {
  const isTurn = info.interpolation === 'rotation';
  const before = ownersOf(property).map((node) => {
    const value = valueOf(useStudio.getState(), node, property);
    return { channel: `${node.name}.${property}`, own: isTurn ? studio.toAngles(value) : value };
  });
  return (to) =>
    before.map(({ channel, own }) => {
      const numbers = index === undefined ? to : own.with(index, to[index] ?? 0);
      return { channel, value: isTurn ? studio.fromAngles(numbers) : numbers };
    });
}

const keyAt = ({ tracks, time }: StudioState, channel: string) =>
  tracks
    .find((track) => track.channel === channel)
    ?.keys.find((key) => Math.abs(key.time - time) < 1e-3);

function removeKeys(channels: readonly string[]): void {
  const state = useStudio.getState();
  const commands = channels.flatMap((property): Command[] => {
    const key = keyAt(state, property);
    return key ? [{ do: 'remove_key', clip: state.clip ?? '', property, time: key.time }] : [];
  });
  studio.run(commands, { label: 'Delete key' });
}

function KeyButton({ node, property, label }: PropertyProps): ReactElement {
  const channel = `${node.name}.${property}`;
  const track = useStudio((state) => state.tracks.find((each) => each.channel === channel));
  const here = useStudio((state) => keyAt(state, channel));
  const isUnkeyed = useStudio((state) => state.unkeyed.includes(channel));
  const standing = isUnkeyed ? 'unkeyed' : here ? 'keyed' : track ? 'animated' : '';
  const toggle = (): void => {
    if (standing === 'keyed') removeKeys(channelsOf(property));
    else studio.keyPose(channelsOf(property));
  };
  return (
    <IconButton
      className={`small key-button ${standing}`}
      icon={Diamond}
      label={standing === 'keyed' ? `Remove the key on ${label}` : `Key ${label}`}
      onPress={toggle}
    />
  );
}

function ValueControl(
  props: PropertyProps & { label: string; onFormula: (text: string) => void },
): ReactElement {
  const { node, property, info, label } = props;
  const value = useStudio(useShallow((state) => valueOf(state, node, property)));
  const isFlat = useStudio((state) => state.outline?.space === '2d');
  const isTurn = info.interpolation === 'rotation';
  const step = `Set ${label.toLowerCase()}`;
  const set = (numbers: Value, index?: number): void =>
    studio.set(changer(props, index)(numbers), step);
  const scrub = (index?: number): Scrub<Value> => {
    const gesture = studio.begin(step);
    const changesFor = changer(props, index);
    return {
      move: (to) => gesture.set(changesFor(to)),
      end: () => gesture.commit(),
      cancel: () => gesture.cancel(),
    };
  };

  if (property === 'visible') {
    return (
      <Checkbox
        aria-label={label}
        isSelected={value[0] !== 0}
        onChange={(on) => set([Number(on)])}
      />
    );
  }
  if (property === 'tint') return <ColourWell label={label} value={value} onScrub={scrub} />;
  if (property === 'choice') {
    return (
      <Select
        label={label}
        options={choicesOf(node)}
        value={choiceAt(node, value)}
        onChange={(index) => set([Number(index)])}
      />
    );
  }
  const flatCount = property === 'shear' ? 1 : 2;
  const names =
    info.components === 1 ? [''] : ['X', 'Y', 'Z'].slice(0, isFlat && !isTurn ? flatCount : 3);
  // A formula for one number of a vector leaves the others as they are.
  const formulaFor = (text: string, index: number): string => {
    if (names.length === 1 || text.startsWith('[')) return text;
    const parts = names.map((name, each) =>
      each === index ? text : isTurn ? '0' : `value.${name.toLowerCase()}`,
    );
    return isTurn ? `Euler(${parts.join(', ')})` : `[${parts.join(', ')}]`;
  };
  return (
    <Numbers
      label={label}
      names={names}
      value={isTurn ? studio.toAngles(value) : value}
      step={property === 'offset' && isFlat ? 1 : 0.01}
      {...ENTRY[property]}
      onChange={set}
      onScrub={scrub}
      onText={(text, index) =>
        text && props.onFormula(formulaFor(text.replace(/^=\s*/, ''), index))
      }
    />
  );
}

/** A property that keys and expressions can change. Typing anything but a number starts a formula. */
export function PropertyRow(props: PropertyProps): ReactElement {
  const { node, property, info, label = titleOf(property) } = props;
  const isAnimating = useStudio((state) => state.mode === 'animate');
  const [begun, setBegun] = useState<string>();
  const channel = `${node.name}.${property}`;
  const source = node.expressions[property] ?? '';
  const hasFormula = source !== '' || begun !== undefined;

  const setFormula = (text: string): Refusal => setExpression(channelsOf(property), text);
  const toggle = (): void => {
    if (source) setFormula('');
    setBegun(hasFormula ? undefined : '');
  };
  return (
    <div className="stack" onPointerDownCapture={stopOnFrame} onFocus={stopOnFrame}>
      <Row label={label} help={info.help}>
        <ValueControl
          {...props}
          label={label}
          onFormula={(text) => setFormula(text) && setBegun(text)}
        />
        <IconButton
          className="small formula-button"
          icon={SquareFunction}
          label={`Drive ${label} by an expression`}
          isSelected={hasFormula}
          onPress={toggle}
        />
        {isAnimating && <KeyButton {...props} label={label} />}
      </Row>
      {hasFormula && (
        <ExpressionField
          key={begun}
          {...{ label, channel, source, begun }}
          onChange={setFormula}
          onDone={() => setBegun(undefined)}
        />
      )}
    </div>
  );
}
