import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { CSSProperties, ReactElement, ReactNode } from 'react';
import * as Aria from 'react-aria-components';

export interface Option<T extends string> {
  value: T;
  label: string;
  icon?: LucideIcon;
}

interface ChoiceProps<T extends string> {
  label: string;
  options: readonly Option<T>[];
  value: T | undefined;
  onChange: (value: T) => void;
}

/** A choice among a few options, all in view. */
export function Segmented<T extends string>(props: ChoiceProps<T>): ReactElement {
  return (
    <Aria.ToggleButtonGroup
      className="segmented"
      aria-label={props.label}
      disallowEmptySelection
      selectedKeys={props.value === undefined ? [] : [props.value]}
      onSelectionChange={([key]) => key !== props.value && props.onChange(key as T)}
    >
      {props.options.map(({ value, label, icon: Icon }) => (
        <Aria.ToggleButton key={value} id={value}>
          {Icon && <Icon />}
          {label}
        </Aria.ToggleButton>
      ))}
    </Aria.ToggleButtonGroup>
  );
}

export function Select<T extends string>(
  props: ChoiceProps<T> & { placeholder?: string },
): ReactElement {
  return (
    <Aria.Select
      className="select"
      aria-label={props.label}
      placeholder={props.placeholder ?? 'Choose…'}
      value={props.value ?? null}
      onChange={(key) => key !== null && props.onChange(key as T)}
    >
      <Aria.Button className="field">
        <Aria.SelectValue className="truncate">
          {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
        </Aria.SelectValue>
        <ChevronDown />
      </Aria.Button>
      <Aria.Popover className="popover" offset={4}>
        <Aria.ListBox className="menu" items={props.options}>
          {({ value, label }) => (
            <Aria.ListBoxItem className="menu-item" id={value} textValue={label}>
              {({ isSelected }) => (
                <>
                  {isSelected ? <Check /> : <span className="blank" />}
                  {label}
                </>
              )}
            </Aria.ListBoxItem>
          )}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  );
}

export function Checkbox({
  children,
  ...rest
}: Omit<Aria.CheckboxFieldProps, 'children'> & { children?: ReactNode }): ReactElement {
  return (
    <Aria.CheckboxField {...rest} style={{ display: 'contents' }}>
      <Aria.CheckboxButton className="checkbox">
        <Check />
        {children}
      </Aria.CheckboxButton>
    </Aria.CheckboxField>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  format?: Intl.NumberFormatOptions;
  onChange: (value: number) => void;
  /** Called after the last `onChange` of a drag, and after any other. */
  onChangeEnd?: () => void;
}

export function Slider({ label, min, max, format, ...rest }: SliderProps): ReactElement {
  return (
    <Aria.Slider {...rest} className="slider" minValue={min} maxValue={max} formatOptions={format}>
      <Aria.Label>{label}</Aria.Label>
      <Aria.SliderTrack
        className="track"
        style={({ state }) =>
          ({ '--filled': `${state.getThumbPercent(0) * 100}%` }) as CSSProperties
        }
      >
        {/* A screen reader sets the thumb's own input, after which React Aria reports no end. */}
        <span onChange={rest.onChangeEnd}>
          <Aria.SliderThumb className="thumb" />
        </span>
      </Aria.SliderTrack>
      <Aria.SliderOutput />
    </Aria.Slider>
  );
}
