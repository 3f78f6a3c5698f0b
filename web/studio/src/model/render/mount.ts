import { drawWith, requestFrame } from '../clock.ts';
import { core } from '../core.ts';
import { notify } from '../messages.ts';
import { getState, setState } from '../store.ts';
import { openCpuScreen } from './cpu.ts';
import { openGpuScreen } from './gpu.ts';
import type { Screen } from './screen.ts';

/** A device that fails gets this many more chances, as after a laptop wakes, before the CPU takes over. */
const RETRIES = 1;
const MOST_DENSITY = 2;

/** Draws the character in `host`, which must be positioned, until what it returns is called. */
export function mount(host: HTMLElement): () => void {
  const { engine, session } = core();
  let screen: Screen | undefined;
  let mounted = true;

  const switchTo = (next: Screen | undefined): void => {
    screen?.close();
    screen?.canvas.remove();
    screen = next;
    if (next) host.prepend(next.canvas);
    setState({ renderer: next?.kind ?? null });
    requestFrame();
  };

  const connect = async (retries: number): Promise<void> => {
    const gpu = await openGpuScreen(engine, session, (why) => {
      if (retries > 0) return void connect(retries - 1);
      notify('info', `Drawing without WebGPU from now on: ${why}`);
      switchTo(openCpuScreen(session));
    });
    if (mounted) switchTo(gpu ?? openCpuScreen(session));
    else gpu?.close();
  };
  void connect(RETRIES);

  const measure = (): void => {
    session.resize(host.clientWidth, host.clientHeight);
    requestFrame();
  };
  const observer = new ResizeObserver(measure);
  observer.observe(host);
  measure();

  drawWith(() => {
    const { overlays, onion } = getState();
    screen?.draw({ ...overlays, onion, density: Math.min(devicePixelRatio, MOST_DENSITY) });
    for (const warning of session.takeWarnings()) notify('warning', warning);
  });

  return () => {
    mounted = false;
    observer.disconnect();
    drawWith(undefined);
    switchTo(undefined);
  };
}
