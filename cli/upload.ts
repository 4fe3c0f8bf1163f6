import pRetry from 'p-retry';
import { ApiError, isTemporary } from '../shared/client/http.ts';
import { secureUrl } from './secure-url.ts';

interface UploadForm {
  url: string;
  fields: Record<string, string>;
}

/** Posts a file to the bucket, with a form that the API gave. */
export function uploadFile({ url, fields }: UploadForm, bytes: Uint8Array, signal?: AbortSignal): Promise<void> {
  const post = async (): Promise<void> => {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    body.append('file', new Blob([bytes as Uint8Array<ArrayBuffer>]));
    const response = await fetch(secureUrl(url), { method: 'POST', body, signal });
    await response.arrayBuffer();
    if (!response.ok) throw new ApiError(response.status);
  };
  return pRetry(post, { retries: 3, signal, shouldRetry: ({ error }) => isTemporary(error) });
}
