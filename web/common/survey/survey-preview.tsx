import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Survey } from '../../../shared/domain/definition.ts';
import type { Answers } from '../../../shared/domain/event.ts';
import type { SurveyFiles } from './files.ts';
import { NEW_ATTEMPT, SurveyForm } from './survey-form.tsx';
import { Thanks } from './thanks.tsx';

function filesInMemory(): SurveyFiles {
  const files = new Map<string, Blob>();
  return { save: async (id, file) => void files.set(id, file), load: async (id) => files.get(id) };
}

/** A survey as participants get it, keeping and sending nothing. Its conditions must have passed the checks. */
export function SurveyPreview({ survey }: { survey: Survey }): ReactNode {
  const [files] = useState(filesInMemory);
  const [attempt, setAttempt] = useState(NEW_ATTEMPT);
  const [finished, setFinished] = useState<Answers>();

  function startAgain(): void {
    setAttempt(NEW_ATTEMPT);
    setFinished(undefined);
  }

  if (finished) {
    const action = (
      <Button size="lg" variant="default" onClick={startAgain}>
        Start again
      </Button>
    );
    return <Thanks survey={survey} answers={finished} takesFocus={false} action={action} />;
  }
  return (
    <SurveyForm
      survey={survey}
      attempt={attempt}
      files={files}
      takesFocus={false}
      onChange={setAttempt}
      onFinish={setFinished}
    />
  );
}
