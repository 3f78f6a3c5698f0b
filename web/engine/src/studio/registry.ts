// The twin of src/wasm/studio/registry.cpp: what can be edited, described as data.
import type { NodeKind, PropertyName } from './commands.ts';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** The type of a field. A `node` is written as its name, and a `file` as its path. */
export type Shape =
  | { form: 'flag' | 'whole' | 'real' | 'string' | 'node' | 'file' | 'numbers' | 'any' }
  | { form: 'choice'; choices: string[] }
  | { form: 'tuple'; size: number; element: Shape }
  | { form: 'list'; element: Shape }
  | { form: 'record'; fields: Field[] };

export interface Field {
  name: string;
  help: string;
  shape: Shape;
  required: boolean;
  /** Whether it can be absent. Setting it to `null` then removes it. */
  optional: boolean;
  /** Whether it is too large for the outline, as vertices are. */
  bulk: boolean;
  min?: number;
  max?: number;
  default?: Json;
}

export interface CommandInfo {
  name: string;
  help: string;
  example: string;
  fields: Field[];
}

/** What keys and expressions can change. */
export interface PropertyInfo {
  name: PropertyName;
  help: string;
  components: number;
  interpolation: 'numbers' | 'rotation' | 'held';
  /** The one kind of node that has it, if not all do. */
  only?: NodeKind;
}

export interface Registry {
  commands: CommandInfo[];
  properties: PropertyInfo[];
  /** What stays fixed while a rig plays. `set` reaches each as `NODE.path`. */
  settings: Record<NodeKind, Field[]>;
  material: Field[];
}
