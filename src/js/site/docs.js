// Starts the reference at /docs. Its trials go to the same server, under any prefix of a proxy.
import { showReference } from './reference.js';

showReference(new URL('.', location.href), () => true);
