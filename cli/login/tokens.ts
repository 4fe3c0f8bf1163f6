import { decodeJwt } from 'jose/jwt/decode';
import { MINUTE_MS, SECOND_MS } from '../../shared/domain/limits.ts';
import { Failure } from '../failure.ts';
import { secureUrl } from '../secure-url.ts';
import { type Login, readLogin, saveLogin } from './saved.ts';

type Issuer = Pick<Login, 'clientId' | 'tokenEndpoint' | 'refreshToken'>;

/** Exchanges an authorization code or a refresh token. An issuer that sends no new refresh token keeps the old one. */
export async function requestTokens(issuer: Issuer, grant: Record<string, string>): Promise<Login> {
  const body = new URLSearchParams({ ...grant, client_id: issuer.clientId });
  const response = await fetch(secureUrl(issuer.tokenEndpoint), { method: 'POST', body, redirect: 'error' });
  if (response.status >= 500) throw new Failure(`The issuer answered with status ${response.status}.`, 'unavailable');
  const { id_token, refresh_token = issuer.refreshToken, error } = await response.json().catch(() => ({}));
  if (typeof id_token === 'string') return { ...issuer, idToken: id_token, refreshToken: refresh_token };
  throw new Failure(`The issuer gave no ID token (${error ?? response.status}). Run "daybook login".`, 'signIn');
}

/** Gives the saved ID token, renewed whenever it is about to end, so that a long import or watch goes on. */
export async function savedToken(server: string): Promise<() => Promise<string>> {
  const saved = await readLogin(server);
  if (!saved)
    throw new Failure(`You are not signed in to ${server}. Run "daybook login", or set DAYBOOK_TOKEN.`, 'signIn');
  let login = saved;
  // Requests that run side by side share one renewal, because a refresh token may work only once.
  let renewal: Promise<void> | undefined;

  async function renew(): Promise<void> {
    // Another command may have renewed it meanwhile.
    login = (await readLogin(server)) ?? login;
    if (!isEnding(login)) return;
    if (!login.refreshToken) throw new Failure('Your login has ended. Run "daybook login".', 'signIn');
    login = await requestTokens(login, { grant_type: 'refresh_token', refresh_token: login.refreshToken });
    await saveLogin(server, login);
  }

  return async () => {
    if (isEnding(login)) {
      renewal ??= renew().finally(() => {
        renewal = undefined;
      });
      await renewal;
    }
    return login.idToken;
  };
}

function isEnding({ idToken }: Login): boolean {
  return (decodeJwt(idToken).exp ?? 0) * SECOND_MS < Date.now() + MINUTE_MS;
}
