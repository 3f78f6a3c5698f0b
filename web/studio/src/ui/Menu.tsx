import { Check, type LucideIcon } from 'lucide-react';
import { type ReactElement, type ReactNode, useRef } from 'react';
import * as Aria from 'react-aria-components';
import { runAction, useAction } from '../actions/registry.ts';
import { Shortcut } from './Button.tsx';

/** A menu that drops from `trigger`, which is a Button or an IconButton. */
export function Menu(props: { trigger: ReactNode; children: ReactNode }): ReactElement {
  return (
    <Aria.MenuTrigger>
      {props.trigger}
      <Aria.Popover className="popover" offset={4}>
        <Aria.Menu className="menu">{props.children}</Aria.Menu>
      </Aria.Popover>
    </Aria.MenuTrigger>
  );
}

interface ContextMenuProps {
  label: string;
  /** Where it opens, in the window. Left out, it is closed. */
  at: { x: number; y: number } | undefined;
  onClose: () => void;
  children: ReactNode;
}

export function ContextMenu({ label, at, onClose, children }: ContextMenuProps): ReactNode {
  const anchor = useRef<HTMLSpanElement>(null);
  return (
    at && (
      <>
        <span ref={anchor} style={{ position: 'fixed', left: at.x, top: at.y }} />
        <Aria.Popover
          className="popover"
          aria-label={label}
          triggerRef={anchor}
          placement="bottom start"
          offset={2}
          isOpen
          onOpenChange={onClose}
        >
          <Aria.Menu className="menu" aria-label={label} autoFocus onClose={onClose}>
            {children}
          </Aria.Menu>
        </Aria.Popover>
      </>
    )
  );
}

/** A closing menu hands focus back on the next frame. This runs after that, so it may take focus. */
export function afterClosing(run: () => unknown): void {
  requestAnimationFrame(() => requestAnimationFrame(() => void run()));
}

interface MenuItemProps {
  id?: string;
  label: string;
  icon?: LucideIcon;
  keys?: string;
  isDisabled?: boolean;
  onAction: () => void;
}

export function MenuItem({ label, icon: Icon, keys, ...rest }: MenuItemProps): ReactElement {
  return (
    <Aria.MenuItem {...rest} className="menu-item" textValue={label}>
      {Icon ? <Icon /> : <span className="blank" />}
      <Aria.Text slot="label" className="truncate">
        {label}
      </Aria.Text>
      <Shortcut keys={keys} />
    </Aria.MenuItem>
  );
}

/** The menu item of a registered action. */
export function ActionItem({ id }: { id: string }): ReactNode {
  const { action, enabled, checked } = useAction(id);
  if (!action) return null;
  const item = (
    <MenuItem
      id={id}
      label={action.title}
      icon={checked === undefined ? action.icon : checked ? Check : undefined}
      keys={action.keys?.[0]}
      isDisabled={!enabled}
      onAction={() => afterClosing(() => runAction(id))}
    />
  );
  // A section's selection is what tells a screen reader that a toggle is on.
  return checked === undefined ? (
    item
  ) : (
    <Aria.MenuSection
      aria-label={action.title}
      selectionMode="multiple"
      selectedKeys={checked ? [id] : []}
      shouldCloseOnSelect
    >
      {item}
    </Aria.MenuSection>
  );
}
