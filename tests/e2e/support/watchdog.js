// Ends a test file that runs for too long, and every process that it started. It watches from a
// thread of its own, because a timer would never fire in a test that loops or blocks.
import { readdirSync, readFileSync, writeSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

const SECONDS_MAX = Number(process.env.E2E_SECONDS ?? 600);

/** The parent of a process, or undefined if it has just ended. */
function parentOf(pid) {
  try {
    return Number(readFileSync(`/proc/${pid}/status`, 'latin1').match(/^PPid:\s*(\d+)/m)[1]);
  } catch {
    return undefined;
  }
}

function descendantsOf(ancestor) {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  const parents = new Map(pids.map((pid) => [pid, parentOf(pid)]));
  const below = (parent) =>
    pids.filter((pid) => parents.get(pid) === parent).flatMap((pid) => [pid, ...below(pid)]);
  return below(ancestor);
}

function endEverything() {
  writeSync(2, `${workerData.watched} was still running after ${SECONDS_MAX} s\n`);
  for (const pid of [...descendantsOf(process.pid), process.pid]) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It ended by itself meanwhile.
    }
  }
}

// Node's runner gives each file a process, and sets this variable there.
if (isMainThread && process.env.NODE_TEST_CONTEXT) {
  const options = { execArgv: [], workerData: { watched: process.argv[1] } };
  new Worker(new URL(import.meta.url), options).unref();
} else if (workerData?.watched) {
  setTimeout(endEverything, SECONDS_MAX * 1000);
}
