// A step of "Watch the search", with two trees of 2,000 visits side by side on a projector.
import { HARD_8X8, launchChromium, settled } from '../e2e/support/browser.js';
import { startServer } from '../e2e/support/server.js';
import { interleave, report } from './measure.js';

const STEPS = 60;
const FRAME_MS = 1000 / 60;

/** Runs in the page. `work` is a step's script, style, layout and painting; `frame` is the pace. */
async function timeSteps(steps) {
  const slider = document.getElementById('watch-slider');
  slider.value = slider.max - steps;
  slider.dispatchEvent(new Event('input'));
  const nextFrame = () => new Promise(requestAnimationFrame);
  await nextFrame();
  const start = performance.now();
  let work = 0;
  for (let step = 0; step < steps; step++) {
    await nextFrame();
    const before = performance.now();
    document.getElementById('watch-step').click();
    // A message is delivered only when this frame has been painted.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    work += performance.now() - before;
  }
  return { work: work / steps, frame: (performance.now() - start) / steps };
}

export async function watch() {
  const server = await startServer();
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    const query = `view=solve&size=8&board=${HARD_8X8.rows.join('')}&watch=iddfs-plain,bfs`;
    await page.goto(`${server.url}/?${query}`);
    await settled(page);
    const rounds = await interleave({ step: () => page.evaluate(timeSteps, STEPS) });
    const label = 'the watch view at 2,000 visits';
    report(`${label}: a step, ms`, rounds, ({ step }) => step.work, { atMost: 16 });
    report(`${label}: frames a step, with no GPU`, rounds, ({ step }) => step.frame / FRAME_MS);
  } finally {
    await browser.close();
    await server.stop();
  }
}
