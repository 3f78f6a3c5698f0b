import { Bone, Clapperboard } from 'lucide-react';
import type { ReactElement } from 'react';
import { runAction, useAction, useActions } from '#actions';
import { studio, useStudio } from '#model';
import { ActionButton, ActionItem, Button, IconButton, Menu, Segmented, Separator, Tip } from '#ui';
import icon from '../shell/icon.svg';

/** `sections` are lists of actions, with rules between. */
function BarMenu({ title, sections }: { title: string; sections: string[][] }): ReactElement {
  return (
    <Menu trigger={<Button variant="quiet">{title}</Button>}>
      {sections
        .filter((ids) => ids.length > 0)
        .flatMap((ids, index) => [
          index > 0 && <Separator key={index} />,
          ...ids.map((id) => <ActionItem key={id} id={id} />),
        ])}
    </Menu>
  );
}

const FILE = [
  ['file.new', 'file.open', 'file.open-folder'],
  ['file.add-art', 'file.repaint', 'file.add-motion'],
  ['file.save', 'file.download', 'file.export'],
  ['file.close'],
];
const EDIT = [
  ['edit.undo', 'edit.redo'],
  ['node.rename', 'node.duplicate', 'node.group', 'node.hide', 'node.remove'],
  ['node.select-all', 'node.select-none'],
];
const ANIMATE = [
  ['play.toggle', 'play.repeat', 'play.physics', 'play.onion'],
  ['keys.pose', 'keys.auto', 'keys.event'],
  ['keys.copy', 'keys.paste', 'keys.remove'],
  ['clip.new', 'clip.duplicate', 'clip.remove'],
];
const HELP = [['help.palette', 'help.shortcuts', 'help.lessons']];

function Menus(): ReactElement {
  const view = useActions().flatMap(({ id, group }) => (group === 'View' ? [id] : []));
  return (
    <>
      <BarMenu title="File" sections={FILE} />
      <BarMenu title="Edit" sections={EDIT} />
      <BarMenu title="View" sections={[view, ['window.panels', 'window.theme']]} />
      <BarMenu title="Animation" sections={ANIMATE} />
      <BarMenu title="Help" sections={HELP} />
    </>
  );
}

/** As an ActionButton, but it names the step that it would take back or bring back. */
function HistoryButton({ way }: { way: 'undo' | 'redo' }): ReactElement | undefined {
  const { action, enabled } = useAction(`edit.${way}`);
  const step = useStudio((state) => state[way].at(-1));
  return (
    action?.icon && (
      <IconButton
        icon={action.icon}
        label={step ? `${action.title}: ${step}` : action.title}
        keys={action.keys?.[0]}
        isDisabled={!enabled}
        onPress={() => runAction(action.id)}
      />
    )
  );
}

const MODES = [
  { value: 'setup', label: 'Setup', icon: Bone },
  { value: 'animate', label: 'Animate', icon: Clapperboard },
] as const;

export function TopBar(): ReactElement {
  const mode = useStudio((state) => state.mode);
  const name = useStudio((state) => state.name);
  const dirty = useStudio((state) => state.dirty);
  const savesTo = useStudio((state) => state.savesTo);
  return (
    <header className="top-bar">
      <div className="cluster">
        <img className="logo" src={icon} alt="Rigwright" />
        <Menus />
      </div>
      <Segmented label="Mode" options={MODES} value={mode} onChange={(to) => studio.setMode(to)} />
      <div className="cluster end">
        <h1 className="truncate">{name}</h1>
        {dirty && <span className="muted unsaved">Not saved</span>}
        <span className="divider" />
        <HistoryButton way="undo" />
        <HistoryButton way="redo" />
        <ActionButton id="help.palette" />
        <span className="divider" />
        <Tip label={savesTo ? `Save to ${savesTo}` : `Download ${name}.rigz`} keys="Mod+S">
          <Button onPress={() => runAction('file.save')}>Save</Button>
        </Tip>
        <Tip label="Export for a game or the web" keys="Mod+E">
          <Button variant="primary" onPress={() => runAction('file.export')}>
            Export
          </Button>
        </Tip>
      </div>
    </header>
  );
}
