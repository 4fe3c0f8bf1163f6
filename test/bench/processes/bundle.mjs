// Imports a function's bundle alone in a process, as Lambda does, and gives it one queue message if there is one.
import { pathToFileURL } from 'node:url';

const [bundle, body] = process.argv.slice(2);
const started = performance.now();
const { handler } = await import(pathToFileURL(bundle).href);
const importMs = performance.now() - started;

const context = { awsRequestId: 'bench', getRemainingTimeInMillis: () => 900_000 };
if (body) await handler({ Records: [{ messageId: 'bench', body }] }, context);
process.send({ importMs, peakMiB: process.resourceUsage().maxRSS / 1024 }, () => process.exit());
