import { expose } from 'comlink';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import {
  type Bytes,
  type ExportOptions,
  type JobHost,
  type Jobs,
  loadStudioEngine,
  type Outcome,
} from '#engine/studio';
import { describeFailure, NO_WORKER } from '../failures.ts';
import { type Bundle, findFile, jobInput } from './inputs.ts';

type Progress = JobHost['progress'];

const loading = Promise.all([loadStudioEngine(), MeshoptDecoder.ready]).then(
  ([engine]) => engine,
  () => undefined,
);

const meshopt: JobHost['meshopt'] = (...stream) => {
  try {
    MeshoptDecoder.decodeGltfBuffer(...stream);
    return true;
  } catch {
    return false;
  }
};

/** What WebAssembly throws is described here, since it would reach the page without its class. */
async function run<T>(
  progress: Progress,
  job: (engine: Jobs, host: JobHost) => Outcome<T>,
): Promise<Outcome<T>> {
  const engine = await loading;
  if (!engine) return { error: NO_WORKER };
  try {
    return job(engine, { progress: (step, share) => progress(step, share), meshopt });
  } catch (failure) {
    return { error: describeFailure(failure) };
  }
}

const jobs = {
  open: (input: Bundle, progress: Progress) =>
    run(progress, (engine, host) => engine.openInput(jobInput(input), host)),
  repaint: (rigz: Bytes, art: Bundle, progress: Progress) =>
    run(progress, (engine, host) => engine.repaintRig(rigz, jobInput(art), host)),
  edit(rigz: Bytes, script: string, files: Map<string, Bytes>, progress: Progress) {
    const given = [...files].map(([path, bytes]) => ({ path, bytes }));
    return run(progress, (engine, host) =>
      engine.editRig(rigz, script, (path) => findFile(given, path), host),
    );
  },
  export: (rigz: Bytes, name: string, options: ExportOptions, progress: Progress) =>
    run(progress, (engine, host) => engine.exportRig(rigz, name, options, host)),
};

export type WorkerJobs = typeof jobs;

expose(jobs);
