import { type ReactElement, type ReactNode, type SyntheticEvent, useState } from 'react';
import {
  type Command,
  type CommandInfo,
  type Field,
  type Json,
  type Refusal,
  studio,
  useStudio,
} from '#model';
import { Button, Dialog, plainHelp, titleOf } from '#ui';
import { FieldControl } from '../inspector/FieldControl.tsx';
import { Fault, Row } from '../inspector/parts.tsx';
import type { Arguments } from '../shell/dialogs.ts';

interface CommandProps {
  /** What the form starts with, beyond what the selection suggests. */
  given?: Arguments;
  onClose: () => void;
}

/** What the selection, the clip on show and the playhead suggest for a command's required fields. */
function suggestedFor({ name: command, fields }: CommandInfo): Arguments {
  const { selection, clip, time, outline } = useStudio.getState();
  const nodes = [...selection];
  const meshes = outline?.nodes.filter(({ kind }) => kind === 'mesh').map(({ name }) => name) ?? [];
  const suggest = ({ name, shape }: Field): Json | undefined => {
    if (name === 'mesh') return meshes.find((mesh) => selection.includes(mesh)) ?? meshes[0];
    if (shape.form === 'node') return nodes.shift();
    if (name === 'name') return studio.unusedName(command.replace('add_', ''));
    return { clip, time: Number(time.toFixed(3)) }[name];
  };
  return Object.fromEntries(
    fields.filter(({ required }) => required).map((field) => [field.name, suggest(field)]),
  );
}

function Fields(props: {
  fields: Field[];
  values: Arguments;
  onChange: (values: Arguments) => void;
}): ReactNode {
  return props.fields.map((field) => {
    const value = props.values[field.name];
    const set = (to: Json | Arguments): void =>
      props.onChange({ ...props.values, [field.name]: (to as Json) ?? undefined });
    return field.shape.form === 'record' ? (
      <Fields
        key={field.name}
        fields={field.shape.fields}
        values={(value ?? {}) as Arguments}
        onChange={set}
      />
    ) : (
      <div key={field.name} className="argument">
        <Row label={titleOf(field.name) + (field.required ? ' *' : '')}>
          <FieldControl
            field={field}
            value={value ?? (field.required ? undefined : field.default)}
            onChange={set}
          />
        </Row>
        <p className="muted">{plainHelp(field.help)}</p>
      </div>
    );
  });
}

function CommandForm({ info, given, onClose }: CommandProps & { info: CommandInfo }): ReactElement {
  const [values, setValues] = useState(() => ({ ...suggestedFor(info), ...given }));
  const [error, setError] = useState<Refusal>(null);
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    // Only the core knows whether these make a command, and it says what is wrong if not.
    const command = { ...values, do: info.name } as Command;
    const refusal = studio.run(command, { label: titleOf(info.name), quiet: true });
    setError(refusal);
    if (!refusal) onClose();
  };
  return (
    <Dialog title={titleOf(info.name)} width={480} onClose={onClose}>
      <form className="command-form" onSubmit={submit}>
        <div className="dialog-body">
          <p>{plainHelp(info.help)}</p>
          <Fields fields={info.fields} values={values} onChange={setValues} />
        </div>
        <div className="dialog-buttons">
          <Fault text={error} />
          <Button onPress={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" autoFocus>
            Apply
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** A form for any command of the registry. */
export function CommandDialog({ name, ...rest }: CommandProps & { name: string }): ReactNode {
  const info = useStudio((state) => state.registry?.commands.find((each) => each.name === name));
  return info && <CommandForm info={info} {...rest} />;
}
