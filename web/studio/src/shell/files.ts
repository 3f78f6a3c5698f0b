/** What becomes of files that the user drops, pastes or chooses. */
import { studio, useStudio } from '#model';
import { showDialog } from './dialogs.ts';

export const PICTURES = '.png,.jpg,.jpeg';
export const ART = `${PICTURES},.psd,.psb,.ora`;
export const MOTIONS = '.bvh,.glb,.gltf,.bin';

type Use = (files: File[]) => unknown;

function ask(use: Use, kind: { accept: string } | { webkitdirectory: true }): void {
  const input = Object.assign(
    document.createElement('input'),
    { type: 'file', multiple: true },
    kind,
  );
  input.addEventListener('change', () => input.files?.length && use([...input.files]));
  input.click();
}

/** These call `use` unless the user thinks better of it. */
export const chooseFiles = (use: Use, accept = ''): void => ask(use, { accept });
export const chooseFolder = (use: Use): void => ask(use, { webkitdirectory: true });

/** Does what would replace the open work, after asking if that has changes which would be lost. */
export function replaceWork(proceed: () => unknown): void {
  const { outline, dirty } = useStudio.getState();
  if (outline && dirty) showDialog({ kind: 'unsaved', proceed });
  else void proceed();
}

export const openFiles = (files: File[]): void => replaceWork(() => studio.open(files));

export type FileUse = 'repaint' | 'add' | 'motion' | 'open';

/**
 * What files could be for, the likeliest first. Names only decide what is offered: the core tells
 * what a file is from its bytes.
 */
export function usesOf(files: readonly File[]): FileUse[] {
  const { outline } = useStudio.getState();
  if (!outline) return ['open'];
  const allAre = (endings: string): boolean =>
    files.every(({ name }) => endings.split(',').some((end) => name.toLowerCase().endsWith(end)));
  const uses: FileUse[] = ['open'];
  if (allAre(PICTURES) && outline.space === '2d') uses.push('add');
  if (allAre(ART) && outline.layers.length > 0) {
    uses[files.some((file) => studio.looksLikeRepaint(file)) ? 'unshift' : 'push']('repaint');
  }
  if (allAre(MOTIONS) && outline.nodes.some(({ kind }) => kind === 'bone')) uses.unshift('motion');
  return uses;
}

export function receiveFiles(files: File[]): void {
  if (files.length === 0) return;
  const uses = usesOf(files);
  const isEmpty = useStudio.getState().outline?.nodes.length === 0;
  if (isEmpty && uses.includes('add')) void studio.addArt(files);
  else if (uses.length > 1) showDialog({ kind: 'dropped', files });
  else openFiles(files);
}
