// Well-behaved clients that check every answer.
import assert from 'node:assert/strict';
import { createClient } from './client.js';
import { boards, rowsOf, solutionOf } from './oracle.js';
import { sleep } from './wait.js';

const REQUESTS_MAX = 100_000;

/** A different board for each number, from all over the table. */
export const boardNumber = (number) => boards[(number * 7919) % boards.length];

export async function assertSolves(client, board) {
  const reply = await client.post('/solve', { board: rowsOf(board), include_moves: true });
  assert.deepEqual(reply.json, solutionOf(board));
  return reply;
}

/** Runs `disturb` while clients keep asking. Each must be answered before, during and after. */
export async function whileServing(port, disturb, { clients = 1 } = {}) {
  let disturbing = true;
  async function keepAsking(_, index) {
    const client = createClient(port);
    let number = index * REQUESTS_MAX;
    try {
      for (let left = REQUESTS_MAX; disturbing && left > 0; left--) {
        await assertSolves(client, boardNumber(number++));
        await sleep(5);
      }
      await assertSolves(client, boardNumber(number));
    } finally {
      client.close();
    }
  }
  const asking = Array.from({ length: clients }, keepAsking);
  const disturbed = disturb().finally(() => {
    disturbing = false;
  });
  await Promise.all([disturbed, ...asking]);
}

/** The request with the largest reply, about 9 MB: far more than a socket's buffers hold. */
export const LARGEST_BATCH = JSON.stringify({
  boards: Array(10_000).fill('WWOOBWWBWBWBWBBB'),
  include_moves: true,
});
