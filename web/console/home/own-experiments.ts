import { useQuery } from '@tanstack/react-query';
import { client } from '../api/session.ts';

/** The experiments whose team the person is on, as the options of a select. */
export function useOwnExperiments(): { value: string; label: string }[] {
  const { data = [] } = useQuery({
    queryKey: ['own experiments'],
    queryFn: () => Array.fromAsync(client.list('GET /v1/experiments')),
  });
  return data.map(({ id, title }) => ({ value: id, label: title }));
}
