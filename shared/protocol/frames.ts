import protobuf from 'protobufjs/minimal.js';
import { daybook } from './generated/stream.js';

/** API Gateway's frames hold 32 KB. Base64 adds a third to this, and a `Frame` a few bytes. */
export const FRAME_DATA_BYTES = 24_000;

const { base64 } = protobuf.util;

/** API Gateway carries only text. */
export function toText(bytes: Uint8Array): string {
  return base64.encode(bytes, 0, bytes.length);
}

export function fromText(text: string): Uint8Array {
  const bytes = new Uint8Array(base64.length(text));
  return bytes.subarray(0, base64.decode(text, bytes, 0));
}

export function toFrames(content: daybook.Message.$Properties): string[] {
  const bytes = daybook.Message.encode(content).finish();
  const [message] = crypto.getRandomValues(new Uint32Array(1));
  const parts = Math.ceil(bytes.length / FRAME_DATA_BYTES);
  return Array.from({ length: parts }, (_, part) => {
    const data = bytes.subarray(part * FRAME_DATA_BYTES, (part + 1) * FRAME_DATA_BYTES);
    return toText(daybook.Frame.encode({ message, part, parts, data }).finish());
  });
}

/** A message that has lost a frame never completes, so the oldest makes way once this many are waiting. */
const MAX_INCOMPLETE = 200;

/** Puts messages together from frames that come in any order, and more than once. */
export class FrameReader {
  readonly #incomplete = new Map<number, Map<number, Uint8Array>>();
  readonly #growing = new Set<number>();

  /** Whether a message that is still incomplete has had a frame since this was last asked. */
  takeProgress(): boolean {
    const hasProgressed = this.#growing.size > 0;
    this.#growing.clear();
    return hasProgressed;
  }

  /** Answers with the message that this frame completes, if any. */
  read(text: string): daybook.Message | undefined {
    const { message, part, parts, data } = daybook.Frame.decode(fromText(text));
    const received = (this.#incomplete.get(message) ?? new Map<number, Uint8Array>()).set(part, data);
    this.#incomplete.delete(message);
    this.#growing.delete(message);
    if (received.size < parts) {
      this.#incomplete.set(message, received);
      this.#growing.add(message);
      const [oldest = message] = this.#incomplete.keys();
      if (this.#incomplete.size > MAX_INCOMPLETE) this.#incomplete.delete(oldest);
      return undefined;
    }

    const slices = [...received].sort(([a], [b]) => a - b).map(([, slice]) => slice);
    const bytes = new Uint8Array(slices.reduce((total, { length }) => total + length, 0));
    let offset = 0;
    for (const slice of slices) {
      bytes.set(slice, offset);
      offset += slice.length;
    }
    return daybook.Message.decode(bytes);
  }
}
