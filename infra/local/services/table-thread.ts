import { createServer } from 'node:http';
import { parentPort, workerData } from 'node:worker_threads';
import { isFromSdk, listen } from '../loopback.ts';
import { dynalite } from './dynalite.ts';

const database = dynalite({ path: workerData.folder, createTableMs: 0 });

// dynalite would answer any web page, and throws when a client goes away in mid-request.
const server = createServer((request, response) => {
  if (!isFromSdk(request)) return response.writeHead(403).end();
  database.emit('request', request, response);
  return request.removeAllListeners('error');
});

parentPort?.postMessage(await listen(server));
