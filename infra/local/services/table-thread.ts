import { createServer, type Server } from 'node:http';
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { isFromSdk, listen } from '../loopback.ts';

const dynalite: (options: { path?: string; createTableMs: number }) => Server = createRequire(import.meta.url)(
  'dynalite',
);
const database = dynalite({ path: workerData.folder, createTableMs: 0 });

// dynalite would answer any web page, and throws when a client goes away in mid-request.
const server = createServer((request, response) => {
  if (!isFromSdk(request)) return response.writeHead(403).end();
  database.emit('request', request, response);
  return request.removeAllListeners('error');
});

parentPort?.postMessage(await listen(server));
