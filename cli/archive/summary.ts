import { count } from '../terminal.ts';

/** What an archive holds, from its counts by kind. */
export function summarize({
  version = 0,
  join = 0,
  event = 0,
  media = 0,
  message = 0,
}: Record<string, number>): string {
  const parts = [
    count(version, 'version'),
    count(join, 'participant'),
    count(event, 'event'),
    count(media, 'file'),
    count(message, 'message'),
  ];
  return new Intl.ListFormat('en-GB').format(parts);
}
