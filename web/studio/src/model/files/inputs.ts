import type { Bytes, JobInput } from '#engine/studio';

/** A file's contents, under its path within whatever was dropped. */
export interface Loaded {
  path: string;
  bytes: Bytes;
}

/** A main file, and all that came with it. */
export interface Bundle {
  main: Loaded;
  others: Loaded[];
  /** If they are all layers of one picture: the folder that they came in, or `''`. */
  folder?: string;
}

/** Kinds of file that name others, or stand for a whole character, the most likely main file first. */
const MAIN_KINDS = ['rig', 'rigz', 'gltf', 'glb', 'obj', 'psd', 'psb', 'ora', 'bvh'];

const paths = new WeakMap<File, string>();

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const stemOf = (path: string): string => baseName(path).replace(/(?<=.)\.[^.]*$/, '');

async function walk(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    paths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder comes a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return files;
    const visible = batch.filter(({ name }) => !name.startsWith('.'));
    files.push(...(await Promise.all(visible.map(walk))).flat());
  }
}

export async function filesOf({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? walk(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

export async function load(file: File): Promise<Loaded> {
  const path = paths.get(file) ?? (file.webkitRelativePath || file.name);
  try {
    return { path, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new Error(`${path}: the browser cannot read it; it may have been moved or changed`);
  }
}

/** Names only choose among several files. What the main one holds is told from its bytes. */
export async function bundle(files: readonly File[]): Promise<Bundle> {
  const rank = ({ path }: Loaded): number => {
    const kind = MAIN_KINDS.indexOf(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
    return kind < 0 ? MAIN_KINDS.length : kind;
  };
  const loaded = await Promise.all(files.map(load));
  const [main, ...others] = loaded.sort((a, b) => rank(a) - rank(b));
  if (!main) throw new Error('There is no file to open.');
  const isLayered = others.length > 0 && rank(main) === MAIN_KINDS.length;
  if (!isLayered || !loaded.some(({ path }) => /\.png$/i.test(path))) return { main, others };
  const [top = ''] = main.path.split('/');
  return {
    main,
    others,
    folder: loaded.every(({ path }) => path.startsWith(`${top}/`)) ? top : '',
  };
}

export function nameOf({ main, folder }: Bundle): string {
  return folder === undefined ? baseName(main.path) : folder || 'layers';
}

/**
 * The file that another names. Those that were picked one by one have lost their folders, so a name
 * alone will do. If only one fits, it may differ as Windows and macOS allow: in case, or in how its
 * accents are encoded.
 */
export function findFile(files: readonly Loaded[], wanted: string): Bytes | undefined {
  const folded = (path: string): string => path.normalize().toLowerCase();
  for (const part of [(path: string) => path, baseName]) {
    const alike = files.filter(({ path }) => folded(part(path)) === folded(part(wanted)));
    const found =
      alike.length === 1 ? alike[0] : alike.find(({ path }) => part(path) === part(wanted));
    if (found) return found.bytes;
  }
  return undefined;
}

export function jobInput(input: Bundle): JobInput {
  const { main, others } = input;
  const folder = main.path.slice(0, main.path.lastIndexOf('/') + 1);
  const find = (wanted: string): Bytes | undefined => findFile(others, folder + wanted);
  const within = ({ path, bytes }: Loaded): Loaded => ({
    path: input.folder ? path.slice(input.folder.length + 1) : path,
    bytes,
  });
  const layers = input.folder === undefined ? undefined : [main, ...others].map(within);
  return { name: nameOf(input), bytes: main.bytes, folder: layers, find };
}
