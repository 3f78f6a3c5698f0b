import type {
  Camera,
  Change,
  Command,
  Completions,
  ExportOptions,
  Onion,
  Outline,
  Refusal,
  OutlineNode,
  Overlays,
  Point,
  Registry,
  Scene,
  Track,
  Value,
} from '#engine/studio';

export interface Message {
  id: number;
  level: 'info' | 'warning' | 'error';
  /** It may hold the user's own words, so it is only ever shown as text. */
  text: string;
  /** A way forward, such as "Overwrite". */
  action?: { label: string; run: () => void };
}

/** Work in the background. The character on show keeps playing meanwhile. */
export interface Job {
  title: string;
  step: string;
  /** From 0 to 1, where that is known. */
  share?: number;
  cancel: () => void;
}

export interface Example {
  name: string;
  description: string;
  /** The address of a picture of it. */
  thumbnail: string;
}

/** All that components show. Parts that an edit leaves alone keep their identity. */
export interface StudioState {
  /** False until the core has loaded, and any earlier work has been restored. */
  ready: boolean;
  registry: Registry | null;
  /** Null while nothing is open. */
  outline: Outline | null;
  /** The character's name, which files are named after. */
  name: string;
  /** The file that `rigwright studio` was given, if saving writes to it. */
  savesTo: string | null;
  /** The version of the program's input that the open work comes from, if it does. */
  fileVersion: string | null;
  /** Whether it differs from what was last opened or saved. */
  dirty: boolean;
  /** The labels of the steps, the next to be undone or redone last. */
  undo: string[];
  redo: string[];

  /** Names of nodes, the last chosen last. It follows renaming, and drops what is removed. */
  selection: string[];
  /** `setup` shows the rest pose and edits it. `animate` shows the clip. */
  mode: 'setup' | 'animate';
  clip: string | null;
  /** The keys of `clip`. */
  tracks: Track[];
  /** Seconds into the clip. */
  time: number;
  playing: boolean;
  /** Whether playing starts again at the end, even of a clip that is not marked as a loop. */
  repeat: boolean;
  speed: number;
  physics: boolean;
  /** Whether a change made in `animate` is keyed. If not, it lasts until the playhead moves. */
  autoKey: boolean;
  /** The channels that have such a change, for `keyPose`. */
  unkeyed: string[];
  onion: Onion | null;
  overlays: Overlays;

  /** Goes up whenever the answers of `scene` may have changed. */
  frame: number;
  renderer: 'webgpu' | 'cpu' | null;
  messages: Message[];
  job: Job | null;
  /** What the last repaint found. */
  report: string[] | null;
}

/** The parts of the state that are simply set. */
export type Preferences = Pick<
  StudioState,
  'repeat' | 'speed' | 'physics' | 'autoKey' | 'onion' | 'overlays'
>;

export interface RunOptions {
  /** Names the step of history. By default, after the first command. */
  label?: string;
  /** Leaves showing a refusal to the caller. */
  quiet?: boolean;
}

/** Edits that make one step of history. A refused one leaves the last that was accepted. */
export interface Gesture {
  /**
   * Poses channels at once, with soft parts shaking, and writes them on `commit`: to the rest pose in
   * `setup`, as keys in `animate`.
   */
  set(changes: readonly Change[]): void;
  /** Applies commands in place of those of the last `preview`. */
  preview(commands: readonly Command[]): Refusal;
  /** Applies commands on top of all so far, as a brush does. */
  add(commands: readonly Command[]): Refusal;
  commit(): void;
  cancel(): void;
}

export interface Made {
  files: File[];
  /** A picture of a file that a page cannot show itself. */
  preview?: File;
  notes: string[];
}

/** All that components can do. Failures become `messages`, so nothing here throws or rejects. */
export interface Studio {
  /** Loads the core, then the file that `rigwright studio` was given, or else the autosave. */
  start(): Promise<void>;

  readonly examples: readonly Example[];
  /** Opens one input with any side files. The work on show stays if that fails. */
  open(files: readonly File[]): Promise<boolean>;
  /** The files of a drop or a paste, whose folders it walks. Call it within the event. */
  filesOf(transfer: DataTransfer): Promise<File[]>;
  openExample(name: string): Promise<boolean>;
  openEmpty(space?: Outline['space']): void;
  /** Goes back to having nothing open, and forgets the autosave. */
  close(): void;
  /** Adds PNG or JPEG files to the open rig as picture nodes, and selects them. */
  addArt(files: readonly File[], parent?: string): Promise<boolean>;
  /** Carries the rig over to changed art, as one step of history, and sets `report`. */
  repaint(files: readonly File[]): Promise<string[] | null>;
  dismissReport(): void;
  /** Whether a file's name suggests another version of the open rig's art. */
  looksLikeRepaint(file: File): boolean;
  /** Retargets a BVH or glTF motion onto the rig as a new clip, and plays that. */
  addMotion(files: readonly File[]): Promise<boolean>;
  /** Lets commands name this file, by the path that it returns. */
  provide(file: File): Promise<string>;
  /** Writes to `savesTo`, or else does as `download`. */
  save(): Promise<boolean>;
  /** Downloads `NAME.rigz`. */
  download(): Promise<boolean>;
  /** Exports in the background. By default it takes the clip on show, and a PNG the moment too. */
  make(options: ExportOptions): Promise<Made | null>;

  /** Applies commands, all or nothing, as one step of history. */
  run(commands: Command | readonly Command[], options?: RunOptions): Refusal;
  /** As `run`, in a worker, for commands that take long. The character keeps playing meanwhile. */
  runInBackground(commands: Command | readonly Command[], label: string): Promise<boolean>;
  /** A gesture of one `set`. */
  set(changes: readonly Change[], label?: string): void;
  /** Keys channels as they are posed, at the playhead; by default, those that are `unkeyed`. */
  keyPose(channels?: readonly string[]): void;
  /** Commits any gesture that is still open. */
  begin(label: string): Gesture;
  undo(): void;
  redo(): void;

  node(name: string): OutlineNode | undefined;
  /** `stem`, or the first of `stem_2`, `stem_3`… that no node has. */
  unusedName(stem: string): string;
  select(names: readonly string[], how?: 'replace' | 'add' | 'toggle'): void;
  /** Why an expression would be refused for a channel, without applying it. */
  checkExpression(channel: string, source: string): Refusal;
  complete(channel: string, source: string, caret: number): Completions;
  /** A track of the clip on show at `count` even times from `from` to `to`, for drawing its curve. */
  sample(channel: string, from: number, to: number, count: number): Value[];
  /** An `orientation` as the three angles, in degrees, that commands take in its place. */
  toAngles(orientation: Value): Value;
  fromAngles(degrees: Value): Value;

  /** `animate` makes a first clip if there is none. */
  setMode(mode: StudioState['mode']): void;
  /** Shows a clip from its start, in `animate`. */
  showClip(name: string): void;
  seek(time: number): void;
  play(): void;
  pause(): void;
  configure(preferences: Partial<Preferences>): void;
  /** Holds the whole character this far from its place, so that its soft parts shake; null lets go. */
  shake(offset: Point | null): void;

  /** Draws the character in a canvas that fills `host`, until what it returns is called. */
  mount(host: HTMLElement): () => void;
  /** Calls `listener` after each frame of the character, until what it returns is called. */
  onFrame(listener: () => void): () => void;
  /** Whether such a frame is on its way. */
  isFrameDue(): boolean;
  /** These two are for use while something is open. */
  readonly camera: Camera;
  readonly scene: Scene;

  notify(level: Message['level'], text: string, action?: Message['action']): void;
  dismiss(id: number): void;
}
