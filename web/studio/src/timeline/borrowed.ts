/** Motions from other files, whose source is remembered so that they can be retargeted again. */
import { create } from 'zustand';
import { studio, useStudio } from '#model';

/** By the name of the clip that each made. They last until another character is opened. */
export const useBorrowed = create<ReadonlyMap<string, readonly File[]>>(() => new Map());

export async function borrowMotion(files: readonly File[]): Promise<void> {
  if (!(await studio.addMotion(files))) return;
  const { clip } = useStudio.getState();
  if (clip !== null) useBorrowed.setState((old) => new Map(old).set(clip, files), true);
}

export function followRenaming(clip: string, name: string): void {
  const files = useBorrowed.getState().get(clip);
  if (files) useBorrowed.setState((old) => new Map(old).set(name, files), true);
}

/** Lets commands read the files, and gives the path of the one that holds the motion. */
export async function provideMotion(files: readonly File[]): Promise<string | undefined> {
  const paths = await Promise.all(files.map((file) => studio.provide(file)));
  return paths.find((path) => !path.toLowerCase().endsWith('.bin'));
}

useStudio.subscribe((now, before) => {
  if (now.name !== before.name) useBorrowed.setState(new Map(), true);
});
