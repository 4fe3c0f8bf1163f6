import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The file beside `moduleUrl` that a thread runs: TypeScript in a checkout, JavaScript in the installed package. */
export function threadFile(name: string, moduleUrl: string): string {
  return fileURLToPath(new URL(`${name}${extname(moduleUrl)}`, moduleUrl));
}
