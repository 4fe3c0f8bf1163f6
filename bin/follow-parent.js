import { readFileSync } from 'node:fs';

const CHECK_EVERY_MS = 250;

/** Ends this process when the one that started it has gone. npm passes on no `kill -9`, and its shell no signal at all. */
export function followParent() {
  const atStart = lineage();
  setInterval(() => lineage() !== atStart && process.kill(process.pid, 'SIGTERM'), CHECK_EVERY_MS).unref();
}

/** The parent's id and, if that is a Linux shell standing between npm and us, the shell's parent's too. */
function lineage() {
  try {
    const [, shellsParent] = readFileSync(`/proc/${process.ppid}/stat`, 'utf8').match(/\(sh\) \S (\d+)/) ?? [];
    return `${process.ppid} ${shellsParent}`;
  } catch {
    return String(process.ppid);
  }
}
