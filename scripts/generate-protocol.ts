// Generates the stream's code from its .proto file, into the folder that is given or else into the source tree.
// The code is static because the pages' content security policy forbids the run-time kind.
import { join } from 'node:path';
import { promisify } from 'node:util';
import pbjs from 'protobufjs-cli/pbjs.js';

const protocol = join(import.meta.dirname, '../shared/protocol');
const folder = process.argv[2] ?? join(protocol, 'generated');

await promisify(pbjs.main)([
  ...['--target', 'static-module', '--wrap', 'esm', '--root', 'daybook', '--dts', '--null-semantics'],
  ...['--no-create', '--no-verify', '--no-convert', '--no-delimited', '--no-typeurl'],
  ...['--out', join(folder, 'stream.js'), join(protocol, 'stream.proto')],
]);
