import { Executor } from '#engine/gpu';
import type { Look, Session, StudioEngine } from '#engine/studio';
import { makeCanvas, type Screen } from './screen.ts';

/** WebGPU, if the browser has it. It calls `failed` at most once, and draws nothing after that. */
export async function openGpuScreen(
  engine: StudioEngine,
  session: Session,
  failed: (why: string) => void,
): Promise<Screen | undefined> {
  const canvas = makeCanvas();
  const executor = await Executor.open(engine, canvas).catch(() => undefined);
  if (!executor) return undefined;
  let [closed, busy, fresh] = [false, false, true];
  let waiting: Look | undefined;

  const fail = (why: string): void => {
    if (!closed) failed(why);
    closed = true;
  };
  void executor.lost.then(() => fail('the graphics device was lost'));

  // Frames that come while the device is busy are dropped, but for the last.
  const draw = (look: Look): void => {
    waiting = busy ? look : undefined;
    if (busy || closed) return;
    if (fresh) session.forgetDevice();
    const plan = session.plan(look);
    if ('error' in plan) return fail(plan.error);
    [busy, fresh] = [true, false];
    executor.run(plan).then(
      () => {
        busy = false;
        if (waiting) draw(waiting);
      },
      (error: Error) => fail(error.message),
    );
  };

  return {
    kind: 'webgpu',
    canvas,
    draw,
    close() {
      closed = true;
      executor.close();
    },
  };
}
