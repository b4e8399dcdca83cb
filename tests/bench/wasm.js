// The npm package and the one-file page.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { launchChromium, ONE_FILE_PAGE } from '../e2e/support/browser.js';
import { rowsOf, stepsOf } from '../e2e/support/oracle.js';
import { startServer } from '../e2e/support/server.js';
import { newProject, watchInstances } from '../js/project.js';
import { QUIET } from './http.js';
import { interleave, report } from './measure.js';
import { boardsOfAllDepths, HARD_BOARDS } from './workloads.js';

const SLOWDOWN = 4;

async function milliseconds(act) {
  const start = performance.now();
  await act();
  return performance.now() - start;
}

/** One batch holds the boards many times over, so that HTTP's share of the server's time is small. */
export async function packageSpeed() {
  const boards = Array(10).fill(Object.keys(HARD_BOARDS)).flat();
  const request = { method: 'POST', body: JSON.stringify({ boards, size: 8 }) };
  const { createEngine } = await newProject().importPackage();
  const engine = await createEngine();
  const server = await startServer(QUIET);
  async function solveBy(send) {
    const { results } = await (await send(`${server.url}/solve/batch`, request)).json();
    assert.deepEqual(
      results.map(({ steps }) => steps),
      boards.map((board) => HARD_BOARDS[board]),
    );
  }
  const rounds = await interleave({
    wasm: () => milliseconds(() => solveBy(engine.fetch)),
    native: () => milliseconds(() => solveBy(fetch)),
    start: () => milliseconds(createEngine),
  });
  await server.stop();
  report('the package, a hard 8×8 board, ms', rounds, (round) => round.wasm / boards.length);
  report('against the server', rounds, (round) => round.wasm / round.native, { atMost: 3 });
  report('`createEngine()`, ms', rounds, (round) => round.start);
}

/** A tenth of the calls are refused. */
export async function packageMemory() {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const instances = watchInstances();
  const engine = await (await newProject().importPackage()).createEngine();
  const cases = boardsOfAllDepths(1000).map((board, index) =>
    index % 10 === 0 ? [[board, board], 'invalid_board'] : [rowsOf(board), stepsOf(board)],
  );
  async function megabytesAfter(calls) {
    for (let call = 0; call < calls; call++) {
      const [board, expected] = cases[call % cases.length];
      const reply = await engine.solve({ board }).catch((error) => error.problem);
      assert.equal(reply.steps ?? reply.code, expected);
    }
    collectGarbage();
    return (process.memoryUsage().heapUsed + instances.at(-1).memory.buffer.byteLength) / 1e6;
  }
  const before = await megabytesAfter(10_000);
  const start = performance.now();
  const after = await megabytesAfter(1_000_000);
  const micros = (performance.now() - start) / 1000;
  report('the package, a 4×4 call, µs', [micros], Number);
  report('its growth over a million calls, MB', [after - before], Number, { atMost: 1 });
}

/** Runs in the page. It notes when the board can be played, and how long the worker was awaited. */
function noteTimes() {
  let [workerStart, workerEnd] = [0, 0];
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      workerStart = performance.now();
      this.addEventListener('message', () => {
        workerEnd = performance.now();
      });
    }
  };
  window.times = new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.querySelector('#board[aria-busy="false"] .stone')) {
        requestAnimationFrame(() =>
          resolve({ playable: performance.now(), worker: workerEnd - workerStart }),
        );
      }
    }).observe(document, { subtree: true, attributeFilter: ['aria-busy'] });
  });
}

export async function oneFile() {
  const browser = await launchChromium();
  async function open(rate) {
    const page = await browser.newPage();
    await page.addInitScript(noteTimes);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Emulation.setCPUThrottlingRate', { rate });
    await page.goto(pathToFileURL(ONE_FILE_PAGE).href);
    const times = await page.evaluate('times');
    await page.close();
    return times;
  }
  const rounds = await interleave({ usual: () => open(1), slow: () => open(SLOWDOWN) });
  await browser.close();
  const target = { atMost: 1000 };
  report('the one-file page, playable after, ms', rounds, ({ usual }) => usual.playable);
  report('with the CPU slowed four times, ms', rounds, ({ slow }) => slow.playable, target);
  // Chromium slows only a page's own thread.
  const withSlowWorker = ({ usual, slow }) => slow.playable + (SLOWDOWN - 1) * usual.worker;
  report("and the worker's time counted four times, ms", rounds, withSlowWorker, target);
}
