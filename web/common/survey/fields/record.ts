import { MINUTE_MS, SECOND_MS } from '../../../../shared/domain/limits.ts';

export const LONGEST_RECORDING_MINUTES = 10;

const BITS_PER_SECOND = 64_000;
const SAVE_EVERY_MS = 2 * SECOND_MS;

/** Records until `signal` aborts or time is up. What it has so far is saved as it goes, in case the page is lost. */
export async function record(signal: AbortSignal, save: (soFar: Blob) => Promise<void>): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  try {
    if (signal.aborted) return;
    const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_PER_SECOND });
    const parts: Blob[] = [];
    let saving = Promise.resolve();
    recorder.ondataavailable = ({ data }) => {
      if (data.size === 0) return;
      parts.push(data);
      // The server takes a bare type, without the codecs.
      const soFar = new Blob(parts, { type: parts[0]?.type.split(';')[0] });
      saving = saving.then(() => save(soFar));
      saving.catch(() => recorder.stop());
    };
    const timer = setTimeout(() => recorder.stop(), LONGEST_RECORDING_MINUTES * MINUTE_MS);
    signal.addEventListener('abort', () => recorder.stop());
    recorder.start(SAVE_EVERY_MS);
    await new Promise((resolve) => recorder.addEventListener('stop', resolve));
    clearTimeout(timer);
    await saving;
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
