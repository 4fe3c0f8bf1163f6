import { Observable } from '../device/observable.ts';

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

/** Chrome's offer to put the app on the home screen, held back until the person asks for it. */
export const installOffer = new Observable<InstallOffer | undefined>(undefined);

export function holdInstallOffers(): void {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    installOffer.set(event as InstallOffer);
  });
}

export async function install(): Promise<void> {
  await installOffer.get()?.prompt();
  installOffer.set(undefined);
}
