/** Controls for any field that the registry describes: a node's setting, or a command's argument. */
import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { type Field, type Json, studio, useStudio } from '#model';
import {
  Button,
  Checkbox,
  IconButton,
  type Scrub,
  Segmented,
  Select,
  TextField,
  titleOf,
} from '#ui';
import { chooseFiles } from '../shell/files.ts';
import { NodePicker } from './NodePicker.tsx';
import { Numbers } from './Numbers.tsx';

export interface ControlProps {
  field: Field;
  value: Json | undefined;
  /** Null takes the value away. */
  onChange: (value: Json) => void;
  onScrub?: () => Scrub<Json>;
}

const FRIENDLY: Record<string, string> = { lbs: 'Linear', dqs: 'Dual quaternion' };
const BOUNDS = ['angle', 'twist', 'distance'];
/** Directions, which point out of the plane even in a flat rig. */
const AXES = ['hinge', 'axis'];

/** About a three-hundredth of a field's range, or a hundredth of its usual size. */
function stepOf({ min, max, default: usual }: Field): number {
  const range = (max ?? Infinity) - (min ?? -Infinity);
  if (typeof usual === 'number' && usual > 0) return 10 ** Math.floor(Math.log10(usual)) / 10;
  return range <= 10 ? 0.01 : range <= 100 ? 0.1 : 1;
}

function NumberControl({ field, value, onChange, onScrub }: ControlProps): ReactElement {
  const isFlat = useStudio((state) => state.outline?.space === '2d');
  const { shape, name } = field;
  const size = shape.form === 'tuple' ? shape.size : 1;
  const isWhole = (shape.form === 'tuple' ? shape.element : shape).form === 'whole';
  const shown = isFlat && size === 3 && !isWhole && !AXES.includes(name) ? 2 : size;
  const letters = name === 'colour' ? 'RGBA' : name === 'tint' ? 'RGB' : isWhole ? '1234' : 'XYZW';
  const names =
    size === 1
      ? ['']
      : BOUNDS.includes(name)
        ? ['Min', 'Max']
        : [...letters].slice(0, name === 'tint' ? 3 : shown);
  const toJson = (numbers: number[]): Json => (size === 1 ? (numbers[0] ?? 0) : numbers);
  return (
    <Numbers
      label={titleOf(name)}
      names={names}
      value={value === undefined || value === null ? undefined : ([value].flat() as number[])}
      min={field.min}
      max={field.max}
      whole={isWhole}
      step={isWhole ? 0.2 : stepOf(field)}
      placeholder={field.required ? '' : '–'}
      onChange={(numbers) => onChange(toJson(numbers))}
      // What is not a number goes to the core, which says what the field takes.
      onText={(text) => (text || field.optional) && onChange(text || null)}
      onScrub={
        onScrub &&
        (() => {
          const scrub = onScrub();
          return { ...scrub, move: (numbers) => scrub.move(toJson(numbers)) };
        })
      }
    />
  );
}

function ChoiceControl({
  field,
  value,
  onChange,
  choices,
}: ControlProps & { choices: string[] }): ReactElement {
  const options = choices.map((choice) => ({
    value: choice,
    label: FRIENDLY[choice] ?? titleOf(choice),
  }));
  const Control = choices.length === 2 ? Segmented : Select;
  return (
    <Control
      label={titleOf(field.name)}
      options={options}
      value={value?.toString()}
      onChange={onChange}
    />
  );
}

function NodeListControl({ field, value, onChange }: ControlProps): ReactElement {
  const names = Array.isArray(value) ? (value as string[]) : [];
  const remove = (name: string): void => {
    const rest = names.filter((each) => each !== name);
    onChange(rest.length === 0 && field.optional ? null : rest);
  };
  return (
    <div className="stack">
      {names.map((name) => (
        <span key={name} className="field chip">
          <span className="truncate">{name}</span>
          <IconButton icon={X} label={`Remove ${name}`} onPress={() => remove(name)} />
        </span>
      ))}
      <NodePicker
        label={titleOf(field.name)}
        value={null}
        placeholder="Add…"
        onChange={(name) => name && !names.includes(name) && onChange([...names, name])}
      />
    </div>
  );
}

/** JSON, or else the text itself, so that a name needs no quotes. */
function parsed(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

export function FieldControl(props: ControlProps): ReactNode {
  const { field, value, onChange } = props;
  const { shape } = field;
  const label = titleOf(field.name);
  const text =
    typeof value === 'string' ? value : value === null ? '' : (JSON.stringify(value) ?? '');
  const isNumber = (form: string): boolean => form === 'real' || form === 'whole';

  if (
    isNumber(shape.form) ||
    (shape.form === 'tuple' && shape.size <= 4 && isNumber(shape.element.form))
  ) {
    return <NumberControl {...props} />;
  }
  if (shape.form === 'choice') return <ChoiceControl {...props} choices={shape.choices} />;
  if (shape.form === 'list' && shape.element.form === 'node') return <NodeListControl {...props} />;
  switch (field.name === 'file' ? 'file' : shape.form) {
    case 'flag':
      return <Checkbox aria-label={label} isSelected={value === true} onChange={onChange} />;
    case 'node':
      return (
        <NodePicker
          label={label}
          value={text || null}
          none={field.required ? undefined : 'None'}
          onChange={onChange}
        />
      );
    case 'file':
      return (
        <Button
          onPress={() =>
            chooseFiles(async ([file]) => file && onChange(await studio.provide(file)))
          }
        >
          <span className="truncate">{text || 'Choose a file…'}</span>
        </Button>
      );
    case 'string':
      return <TextField label={label} value={text} onChange={(typed) => onChange(typed || null)} />;
    default:
      return (
        <TextField
          label={label}
          value={text}
          placeholder={shape.form === 'list' ? 'A list, as [1, 2]' : 'A name, a number or a list'}
          onChange={(typed) => onChange(typed ? parsed(typed) : null)}
        />
      );
  }
}
