import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

/** Both halves of V8's young generation. With less, collecting it slows a report down. */
const YOUNG_GENERATION_BYTES = 16 * 2 ** 20;

let isCapped = false;

/**
 * A report holds some 20 MB and throws away gigabytes, and V8 answers that by letting its heap grow to several hundred
 * MB. A function cannot choose Node's command line, so this steers the growth instead; call it often. V8's flags hold
 * for the whole process, so a thread that shares one leaves them alone.
 */
export function keepHeapSmall(): void {
  if (!isMainThread) return;
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
  const isFull = (young?.space_size ?? 0) > 0.75 * YOUNG_GENERATION_BYTES;
  if (isFull === isCapped) return;
  isCapped = isFull;
  setFlagsFromString(`--semi-space-growth-factor=${isFull ? 1 : 2}`);
  setFlagsFromString('--heap-growing-percent=50');
}
