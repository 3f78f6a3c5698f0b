import { proxy, type Remote, wrap } from 'comlink';
import type { JobHost, Outcome } from '#engine/studio';
import { NO_WORKER } from '../failures.ts';
import { orThrow } from '../messages.ts';
import { getState, setState } from '../store.ts';
import type { WorkerJobs } from './worker.ts';

let spare: { worker: Worker; failed: Promise<never> } | undefined;

/** Starts the worker for the next job, so that it has loaded the core by then. */
export function prepareWorker(): NonNullable<typeof spare> {
  if (spare) return spare;
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error(NO_WORKER));
  });
  failed.catch(() => {
    if (spare?.worker === worker) spare = undefined;
  });
  return (spare = { worker, failed });
}

/**
 * Does a job in the background, in place of any other. It gives null if it is cancelled, and rejects
 * with the core's message. Each job has a worker of its own, since WebAssembly never hands memory back.
 */
export async function inBackground<T extends object>(
  title: string,
  work: (jobs: Remote<WorkerJobs>, progress: JobHost['progress']) => Promise<Outcome<T>>,
): Promise<T | null> {
  getState().job?.cancel();
  const { worker, failed } = prepareWorker();
  spare = undefined;
  let cancel = (): void => {};
  const cancelled = new Promise<null>((resolve) => (cancel = () => resolve(null)));
  const isShown = (): boolean => getState().job?.cancel === cancel;
  setState({ job: { title, step: 'Reading', cancel } });
  const progress = proxy((step: string, share?: number) => {
    if (isShown()) setState({ job: { title, step, share, cancel } });
  });
  try {
    const outcome = await Promise.race([work(wrap(worker), progress), cancelled, failed]);
    return outcome && orThrow(outcome);
  } finally {
    worker.terminate();
    if (isShown()) setState({ job: null });
    prepareWorker();
  }
}
