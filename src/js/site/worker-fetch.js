// A fetch that the engine answers from a worker, so that the page never freezes. A search cannot be
// interrupted, so one that is no longer wanted is stopped by ending the worker.
import workerSource from './worker.txt';

/**
 * @typedef {object} Job
 * @property {{url: string, method?: string, body?: unknown}} request
 * @property {(response: Response) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** Most abandoned requests end by themselves sooner than a new worker could start. */
const GRACE_MS = 100;

/** A page on disk may start no worker from another file, but may from a blob. */
const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));

/** The worker is busy with the first. @type {Job[]} */
const jobs = [];
/** @type {Worker | undefined} */
let worker;
let graceTimer = 0;

function startWorker() {
  const started = new Worker(workerUrl);
  started.onerror = () => discardWorker(new Error('the worker failed'));
  started.onmessage = ({ data: { failure, status, headers, text } }) => {
    if (failure) {
      discardWorker(new Error(failure));
    } else {
      jobs[0].resolve(new Response(text || null, { status, headers }));
      takeNextJob();
    }
  };
  return started;
}

/** Fails the present job. The next one gets a new worker. @param {unknown} error */
function discardWorker(error) {
  if (worker) {
    worker.onmessage = null;
    worker.onerror = null;
    worker.terminate();
    worker = undefined;
  }
  jobs[0]?.reject(error);
  takeNextJob();
}

function sendFirstJob() {
  try {
    worker ??= startWorker();
    worker.postMessage(jobs[0].request);
  } catch (error) {
    discardWorker(error);
  }
}

function takeNextJob() {
  clearTimeout(graceTimer);
  jobs.shift();
  if (jobs.length > 0) {
    sendFirstJob();
  }
}

/** @type {(job: Job, reason: unknown) => void} */
function abandon(job, reason) {
  job.reject(reason);
  const place = jobs.indexOf(job);
  if (place === 0) {
    graceTimer = setTimeout(() => discardWorker(reason), GRACE_MS);
  } else if (place > 0) {
    jobs.splice(place, 1);
  }
}

/** @type {(url: string, init: RequestInit) => Promise<Response>} */
export function workerFetch(url, { method, body, signal }) {
  return new Promise((resolve, reject) => {
    const job = { request: { url, method, body }, resolve, reject };
    signal?.addEventListener('abort', () => abandon(job, signal.reason));
    jobs.push(job);
    if (jobs.length === 1) {
      sendFirstJob();
    }
  });
}
