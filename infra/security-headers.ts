/** The origins, besides their own, that the pages talk to. */
export interface PageOrigins {
  socket: string;
  bucket: string;
  signIn: string[];
}

/** Both CloudFront and the local gateway send this policy. */
export function contentSecurityPolicy({ socket, bucket, signIn }: PageOrigins): string {
  return [
    "default-src 'self'",
    // Mantine writes its theme into a style element.
    "style-src 'self' 'unsafe-inline'",
    `img-src 'self' data: blob: ${bucket}`,
    `media-src 'self' blob: ${bucket}`,
    `connect-src ${["'self'", socket, bucket, ...signIn].join(' ')}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

export const REFERRER_POLICY = 'same-origin';
