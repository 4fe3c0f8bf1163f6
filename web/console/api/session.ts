import { Client, type Result } from '../../../shared/client/http.ts';
import { openSignIn, type SignIn } from '../../common/sign-in.ts';

export type Me = Result<'GET /v1/me'>;

let opened: Promise<SignIn> | undefined;

/** Opened once for the page, because the issuer's answer in the address can be used only once. */
export function signIn(): Promise<SignIn> {
  opened ??= new Client({ url: location.origin })
    .call('GET /v1/config')
    .then((config) => openSignIn(config, '/'))
    .catch((error: unknown) => {
      opened = undefined;
      throw error;
    });
  return opened;
}

export const client = new Client({
  url: location.origin,
  retries: 2,
  token: async (): Promise<string | undefined> => (await signIn()).token(),
});

/** Null when nobody is signed in. */
export async function loadMe(): Promise<Me | null> {
  return (await (await signIn()).token()) ? client.call('GET /v1/me') : null;
}
