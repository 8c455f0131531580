// The offline page stands at the address that was asked for, and opens it when the server is back.
import { fetchJson } from '../lib/server.js';

const RETRY_MS = 3000;

function retry() {
  setTimeout(() => fetchJson('/healthz').then(() => location.reload(), retry), RETRY_MS);
}

retry();
