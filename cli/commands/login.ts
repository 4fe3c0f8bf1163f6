import type { Command } from 'commander';
import open from 'open';
import { Client } from '../../shared/client/http.ts';
import { signIn } from '../login/code-flow.ts';
import { saveLogin } from '../login/saved.ts';
import { answer } from '../options.ts';
import { serverOf } from '../server.ts';
import { warn } from '../terminal.ts';

export function define(command: Command): void {
  command.option('--no-browser', 'only print the address to open').action(async ({ browser }: { browser: boolean }) => {
    const url = await serverOf(command);
    const login = await signIn(await new Client({ url }).call('GET /v1/config'), (address) => {
      warn(`Sign in at this address, in a browser on this machine:\n${address}`);
      if (browser) open(address).catch(() => warn('No browser could be opened for you.'));
    });
    const me = await new Client({ url, token: login.idToken }).call('GET /v1/me');
    await saveLogin(url, login);
    answer(command, { url, ...me }, `Signed in to ${url} as ${me.email ?? me.user}.`);
    if (process.env.DAYBOOK_TOKEN) warn('While DAYBOOK_TOKEN is set, it is used instead of this login.');
  });
}
