import { type KeyboardEvent, type ReactElement, useId, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Refusal, studio } from '#model';
import { plainHelp } from '#ui';
import { Fault } from './parts.tsx';

const MOST_OFFERED = 6;

interface ExpressionFieldProps {
  label: string;
  channel: string;
  /** Applies an expression, or says why not. */
  onChange: (expression: string) => Refusal;
  /** The expression that the channel has now, or the empty string. */
  source: string;
  /** What the user has begun to type elsewhere, to go on from. */
  begun?: string;
  /** Called when an expression has been accepted, or typing has been given up. */
  onDone: () => void;
}

/** A formula, with completion at the caret and the core's verdict under it. */
export function ExpressionField({
  label,
  channel,
  source,
  begun,
  onChange,
  onDone,
}: ExpressionFieldProps): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState(begun);
  /** Where the caret was at the last keystroke. While it is undefined, nothing is offered. */
  const [caret, setCaret] = useState<number>();
  const [active, setActive] = useState(0);
  const [refusal, setRefusal] = useState<Refusal>(null);
  const text = draft ?? source;

  const completions = useMemo(
    () => (caret === undefined ? undefined : studio.complete(channel, text, caret)),
    [channel, text, caret],
  );
  const word = completions && text.slice(completions.from, completions.to);
  const isAsked = Boolean(word) || text[(caret ?? 0) - 1] === '.';
  const isWhole = completions?.items.some((item) => item.text === word);
  const offers = isAsked && !isWhole ? (completions?.items.slice(0, MOST_OFFERED) ?? []) : [];
  const verdict = useMemo(
    () => (draft?.trim() ? studio.checkExpression(channel, draft) : null),
    [channel, draft],
  );
  // Half a name is no mistake while its endings are on offer.
  const fault = refusal ?? (offers.length > 0 ? null : verdict);
  // The field itself says which expression is meant.
  const error = fault?.replace(`the expression on "${channel}": `, '') ?? null;

  const type = (typed: string, at: number | undefined): void => {
    setDraft(typed);
    setCaret(at);
    setActive(0);
    setRefusal(null);
  };
  const finish = (): void => {
    setDraft(undefined);
    setCaret(undefined);
    setRefusal(null);
    onDone();
  };
  const apply = (): void => {
    const expression = text.trim();
    const refused = expression === source ? null : onChange(expression);
    setCaret(undefined);
    setRefusal(refused);
    if (!refused) finish();
  };
  const accept = (index: number): void => {
    const offer = offers[index];
    if (!offer || !completions) return;
    const head = text.slice(0, completions.from) + offer.text;
    flushSync(() => type(head + text.slice(completions.to), undefined));
    input.current?.setSelectionRange(head.length, head.length);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[event.key];
    if (offers.length > 0 && step !== undefined) setActive((active + step) % offers.length);
    else if (offers.length > 0 && (event.key === 'Enter' || event.key === 'Tab')) accept(active);
    else if (offers.length > 0 && event.key === 'Escape') setCaret(undefined);
    else if (event.key === 'Enter') apply();
    else if (event.key === 'Escape') finish();
    else return;
    event.preventDefault();
  };

  return (
    <div className="expression">
      <div className="field">
        <span aria-hidden>=</span>
        <input
          ref={input}
          role="combobox"
          aria-label={`${label} expression`}
          aria-autocomplete="list"
          aria-expanded={offers.length > 0}
          aria-controls={`${id}-offers`}
          aria-activedescendant={offers.length > 0 ? `${id}-${active}` : undefined}
          aria-invalid={error !== null}
          aria-describedby={error ? `${id}-fault` : undefined}
          autoComplete="off"
          spellCheck={false}
          autoFocus={begun !== undefined}
          placeholder="value + 10 * Sin(360 * time)"
          value={text}
          onChange={({ target }) => type(target.value, target.selectionStart ?? undefined)}
          onBlur={apply}
          onKeyDown={onKeyDown}
        />
      </div>
      {offers.length > 0 && (
        <div id={`${id}-offers`} className="popover menu" role="listbox" aria-label="Completions">
          {offers.map((offer, index) => (
            <div
              key={offer.text}
              id={`${id}-${index}`}
              className="menu-item"
              role="option"
              aria-selected={index === active}
              data-focused={index === active || undefined}
              onPointerMove={() => setActive(index)}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => accept(index)}
            >
              <code>{offer.text}</code>
              <span className="muted truncate">{plainHelp(offer.help) || offer.kind}</span>
            </div>
          ))}
        </div>
      )}
      <Fault id={`${id}-fault`} text={error} />
    </div>
  );
}
