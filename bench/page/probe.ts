// What runs inside the page to time it. Playwright sends the function's text, so it can use nothing from outside.

export interface Probe {
  /** Starts to count frames and to note long tasks. */
  watch(): void;
  /** The longest task is 0 when none was over 50 ms, the least that the browser reports. */
  stopWatching(): { frames: number; elapsedMs: number; longestTaskMs: number };
  /** Times the next event of a type, until the frame that shows its effect on an element has been drawn. */
  expect(type: string, selector: string, attribute?: string): void;
  responseMs: Promise<number>;
  /** When dots are seen to have moved on the topology, from the start of navigation. */
  trafficMovedMs(): Promise<number>;
}

declare global {
  interface Window {
    probe: Probe;
  }
}

export function installProbe(): void {
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const patienceMs = 60_000;
  let watched = { frames: 0, startMs: 0, tasksMs: [0], on: false };
  const note = (tasks: PerformanceEntry[]): unknown =>
    watched.tasksMs.push(...tasks.map(({ duration }) => duration));
  const observer = new PerformanceObserver((list) => note(list.getEntries()));

  // One pixel changes in every frame, so that a lab with nothing moving also has frames to draw.
  async function countFrames(mine: typeof watched): Promise<void> {
    const pixel = document.body.appendChild(document.createElement('canvas'));
    Object.assign(pixel, { width: 1, height: 1, style: 'position: fixed; left: 0; top: 0' });
    const context = pixel.getContext('2d') as CanvasRenderingContext2D;
    for (; mine.on; mine.frames++) {
      context.fillStyle = mine.frames % 2 ? 'black' : 'white';
      context.fillRect(0, 0, 1, 1);
      await nextFrame();
    }
    pixel.remove();
  }

  async function respond(type: string, read: () => unknown): Promise<number> {
    const before = read();
    const { timeStamp } = await new Promise<Event>((resolve, reject) => {
      addEventListener(type, resolve, { capture: true, once: true });
      setTimeout(() => reject(new Error(`No ${type} came.`)), patienceMs);
    });
    do {
      await nextFrame();
      if (performance.now() - timeStamp > patienceMs) throw new Error(`A ${type} changed nothing.`);
    } while (read() === before);
    await nextFrame();
    return performance.now() - timeStamp;
  }

  function dots(): number {
    const canvas = document.querySelector<HTMLCanvasElement>('canvas.topo-traffic');
    const image = canvas?.width && canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height);
    const pixels = image ? new Uint32Array(image.data.buffer) : [];
    let digest = 0;
    for (let index = 0; index < pixels.length; index++) if (pixels[index]) digest += index;
    return digest;
  }

  window.probe = {
    watch() {
      watched = { frames: 0, startMs: performance.now(), tasksMs: [0], on: true };
      observer.observe({ type: 'longtask' });
      void countFrames(watched);
    },
    stopWatching() {
      note(observer.takeRecords());
      observer.disconnect();
      watched.on = false;
      const { frames, startMs, tasksMs } = watched;
      return { frames, elapsedMs: performance.now() - startMs, longestTaskMs: Math.max(...tasksMs) };
    },
    expect(type, selector, attribute) {
      window.probe.responseMs = respond(type, () => {
        const element = document.querySelector(selector);
        return attribute ? element?.getAttribute(attribute) : element?.textContent;
      });
    },
    responseMs: Promise.resolve(Number.NaN),
    async trafficMovedMs() {
      for (let last = 0; ; await nextFrame()) {
        const now = dots();
        if (last > 0 && now > 0 && now !== last) return performance.now();
        last = now;
      }
    },
  };
}
