import { appendFileSync, renameSync, statSync } from 'node:fs';

const MAX_BYTES = 20_000_000;

/** Stands in for CloudWatch Logs. It keeps one earlier file, and shows errors on the terminal too. */
export class LogFile {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  write(functionName: string, lines: string): void {
    appendFileSync(this.#path, lines);
    if (statSync(this.#path).size > MAX_BYTES) renameSync(this.#path, `${this.#path}.1`);
    for (const [line] of lines.matchAll(/^\{"level":"ERROR".*/gm)) console.error(`${functionName}: ${line}`);
  }
}
