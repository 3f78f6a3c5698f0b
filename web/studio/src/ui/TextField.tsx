import { type KeyboardEvent, type ReactElement, useRef, useState } from 'react';

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  autoFocus?: boolean;
  /** Called on Enter or on leaving, if the text has changed. */
  onChange: (text: string) => void;
  /** Called on leaving, whether or not it has. */
  onDone?: () => void;
}

/** A line of text that Enter accepts and Escape puts back. */
export function TextField(props: TextFieldProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const abandoned = useRef(false);

  const finish = (): void => {
    if (!abandoned.current && draft !== undefined && draft !== props.value) props.onChange(draft);
    abandoned.current = false;
    setDraft(undefined);
    props.onDone?.();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { form } = event.currentTarget;
    // A list around the field would take letters and arrows as its own.
    if (event.key !== 'Tab' && !form) event.stopPropagation();
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    abandoned.current = event.key === 'Escape';
    if (form) finish();
    else event.currentTarget.blur();
  };

  return (
    <div className="field">
      <input
        aria-label={props.label}
        autoComplete="off"
        spellCheck={false}
        autoFocus={props.autoFocus}
        placeholder={props.placeholder}
        value={draft ?? props.value}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={finish}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
