/** The studio's controls. Their colours and sizes are the tokens of `tokens.css`. */
import './tokens.css';
import './controls.css';
import './overlays.css';
import './panels.css';

export { Separator } from 'react-aria-components';
export { ActionButton, Button, IconButton, Shortcut, Tip } from './Button.tsx';
export { Checkbox, type Option, Segmented, Select, Slider } from './choices.tsx';
export { Dialog } from './Dialog.tsx';
export { followDrag } from './drag.ts';
export { ActionItem, afterClosing, ContextMenu, Menu, MenuItem } from './Menu.tsx';
export { formatNumber, NumberField, type Scrub } from './NumberField.tsx';
export { clamp, roundStep } from './numbers.ts';
export { TextField } from './TextField.tsx';
export { useChange, useDerived, useSize } from './hooks.ts';
export { counted, plainHelp, titleOf } from './text.ts';
