import { useEffect, useState } from 'react';
import type { Answer } from '../../../../shared/domain/event.ts';
import type { SurveyFiles } from '../files.ts';

/** An address for showing or playing the file that an answer names. */
export function useFileUrl(files: SurveyFiles, answer: Answer | undefined): string | undefined {
  const [url, setUrl] = useState<string>();

  useEffect(() => {
    if (typeof answer !== 'string') return;
    const loading = files.load(answer).then((file) => file && URL.createObjectURL(file));
    loading.then(setUrl);
    return () => {
      loading.then((stale) => {
        setUrl(undefined);
        if (stale) URL.revokeObjectURL(stale);
      });
    };
  }, [files, answer]);

  return url;
}
