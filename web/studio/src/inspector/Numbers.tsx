import type { ReactElement } from 'react';
import { type Command, studio } from '#model';
import { NumberField, type Scrub } from '#ui';

/** A scrub that shows what commands do with each value, and makes one step of history. */
export function scrubCommands<T>(label: string, commandsFor: (value: T) => Command[]): Scrub<T> {
  const gesture = studio.begin(label);
  return {
    move: (value) => gesture.preview(commandsFor(value)),
    end: () => gesture.commit(),
    cancel: () => gesture.cancel(),
  };
}

interface NumbersProps {
  label: string;
  /** What each field is called. Numbers past these are kept, but not shown. */
  names: readonly string[];
  value: readonly number[] | undefined;
  step?: number;
  min?: number;
  max?: number;
  whole?: boolean;
  unit?: string;
  placeholder?: string;
  /** `index` says which number it was. */
  onChange: (value: number[], index: number) => void;
  onScrub?: (index: number) => Scrub<number[]>;
  onText?: (text: string, index: number) => void;
}

/** A field for each number of a vector. One whose name is empty stands alone. */
export function Numbers(props: NumbersProps): ReactElement {
  const { label, names, value, onChange, onScrub, onText, ...shared } = props;
  const whole = value ?? names.map(() => 0);
  return (
    <>
      {names.map((name, index) => (
        <NumberField
          {...shared}
          key={name}
          label={`${label} ${name}`.trim()}
          prefix={name}
          value={value?.[index]}
          onChange={(number) => onChange(whole.with(index, number), index)}
          onText={onText && ((text) => onText(text, index))}
          onScrub={
            onScrub &&
            (() => {
              const scrub = onScrub(index);
              return { ...scrub, move: (number) => scrub.move(whole.with(index, number)) };
            })
          }
        />
      ))}
    </>
  );
}
