import type { Command } from 'commander';
import { forgetLogin } from '../login/saved.ts';
import { answer } from '../options.ts';
import { serverOf } from '../server.ts';

export function define(command: Command): void {
  command.action(async () => {
    const url = await serverOf(command);
    await forgetLogin(url);
    answer(command, { url }, `No login for ${url} is saved any more.`);
  });
}
