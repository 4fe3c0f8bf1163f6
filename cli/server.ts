import type { Command } from 'commander';
import { Client } from '../shared/client/http.ts';
import { Failure } from './failure.ts';
import { savedServers } from './login/saved.ts';
import { savedToken } from './login/tokens.ts';
import { secureUrl } from './secure-url.ts';

/** The origin of the server that the command is for. */
export async function serverOf(command: Command): Promise<string> {
  const named: string | undefined = command.optsWithGlobals().url ?? (process.env.DAYBOOK_URL || undefined);
  if (named !== undefined) return secureUrl(named).origin;
  // A token from the environment may be for any server, so it goes only to one that was named.
  const [only, other] = process.env.DAYBOOK_TOKEN ? [] : await savedServers();
  if (only && !other) return only;
  throw new Failure('Name the server with --url or DAYBOOK_URL, such as http://127.0.0.1:4280.', 'usage');
}

/** The typed client, with the token from the environment or else the one saved for this very server. */
export async function connect(command: Command): Promise<Client> {
  const url = await serverOf(command);
  const token = process.env.DAYBOOK_TOKEN?.trim();
  if (!token) return new Client({ url, token: await savedToken(url) });
  if (/^[!-~]+$/.test(token)) return new Client({ url, token });
  throw new Failure('DAYBOOK_TOKEN holds a space or another character that no token has.', 'signIn');
}
