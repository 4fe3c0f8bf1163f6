import type { Command } from 'commander';
import { Client } from '../../shared/client/http.ts';
import { lifetimesMs } from '../../shared/domain/limits.ts';
import { secureUrl } from '../secure-url.ts';
import { connect } from '../server.ts';

const LOCAL_SERVER = 'http://127.0.0.1:4280';
const LOCAL_OWNER = 'simulator@example.org';

/** Load goes to another machine only if that was named: a saved login is not enough. */
export async function connectAsOwner(command: Command): Promise<Client> {
  const named: string | undefined = command.optsWithGlobals().url ?? (process.env.DAYBOOK_URL || undefined);
  const { origin: url, protocol } = secureUrl(named ?? LOCAL_SERVER);
  // `secureUrl` lets plain HTTP through only for this machine.
  const isLocal = protocol === 'http:';
  if (!isLocal || (named && process.env.DAYBOOK_TOKEN)) return connect(command);

  const response = await fetch(`${url}/dev/token`, {
    method: 'POST',
    body: JSON.stringify({ email: LOCAL_OWNER }),
    redirect: 'manual',
    signal: AbortSignal.timeout(lifetimesMs.request),
  });
  return response.ok ? new Client({ url, token: (await response.json()).token }) : connect(command);
}
