import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Synthesizes the template once for all test files, in a process of its own: CDK loads slowly under jest. */
export default function globalSetup() {
  const script = join(import.meta.dirname, 'print-template-path.ts');
  process.env.DAYBOOK_TEST_TEMPLATE = execFileSync(process.execPath, [script], { encoding: 'utf8' }).trim();

  // No test may read the developer's AWS profile, or ask for instance metadata.
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
  Object.assign(process.env, {
    AWS_CONFIG_FILE: join(import.meta.dirname, 'no-such-file'),
    AWS_SHARED_CREDENTIALS_FILE: join(import.meta.dirname, 'no-such-file'),
    AWS_EC2_METADATA_DISABLED: 'true',
  });
}
