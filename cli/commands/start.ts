import type { Command } from 'commander';
import { wholeNumber } from '../options.ts';

export function define(command: Command): void {
  command
    .option('--port <number>', 'on 127.0.0.1; 0 takes any free one (default: 4280)', wholeNumber(0, 65_535))
    .option('--data <folder>', 'where everything is kept (default: .daybook)')
    .option('--workers <number>', 'threads for each function (default: 1)', wholeNumber(1, 64))
    .action(async (options: { port?: number; data?: string; workers?: number }) => {
      const { startLocal } = await import('../../infra/local/start.ts');
      const server = await startLocal(options);
      await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve));
      await server.stop();
      process.exit();
    });
}
