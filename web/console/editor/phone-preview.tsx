import { Button, Stack, Text } from '@mantine/core';
import { useCounter, useDebouncedValue } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Survey } from '../../../shared/domain/definition.ts';
import { SurveyPreview } from '../../common/survey/SurveyPreview.tsx';
import classes from './editor.module.css';

const TYPING_PAUSE_MS = 300;

/** The participants' app itself draws the survey. Without one, the draft has errors. */
export function PhonePreview({ survey }: { survey: Survey | undefined }): ReactNode {
  const [settled] = useDebouncedValue(survey, TYPING_PAUSE_MS);
  const [run, { increment }] = useCounter();
  return (
    <Stack component="section" aria-label="Phone preview" className={classes.preview} align="center" gap="xs">
      <div className={classes.phone}>
        {settled?.questions.length ? (
          <div className={classes.screen}>
            <SurveyPreview key={`${run} ${JSON.stringify(settled.questions)}`} survey={settled} />
          </div>
        ) : (
          <Text size="sm" c="dimmed" ta="center" p="xl" mt="50%">
            {settled ? 'Add a question to see it here.' : 'The preview comes back when the errors are fixed.'}
          </Text>
        )}
      </div>
      <Button variant="subtle" size="xs" onClick={increment}>
        Restart the preview
      </Button>
    </Stack>
  );
}
