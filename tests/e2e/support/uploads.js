// Uploads that stop short of their end, and so hold on to the memory for bodies.
import { post } from './raw.js';
import { waitFor } from './wait.js';

const MIB = 2 ** 20;

/** What the large buffers of one client may take. */
export const SHARE_FOR_UPLOADS = 24 * MIB;

/** Its buffer takes from 1 to 1.25 MiB. */
export const STALLED_UPLOAD = post('/solve/batch', ' '.repeat(MIB)).slice(0, -1);

/**
 * Calls `stall`, which sends one such upload, until less than 2 MiB of `limit` are left. Each must
 * be read before the next is sent: uploads that meet the limit together may all be dropped.
 */
export async function fillBudget(server, limit, stall) {
  const used = () => server.metric('fourline_buffered_bytes');
  for (let before = 0; before < limit - 1.75 * MIB; before = await used()) {
    await stall();
    await waitFor('a body to be read', async () => (await used()) > before + 0.99 * MIB);
  }
}
