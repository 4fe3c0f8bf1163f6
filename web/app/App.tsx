import type { ReactNode } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { useDevice } from './device/device.ts';
import { paths } from './paths.ts';
import { JoinByCode } from './screens/joining/JoinByCode.tsx';
import { JoinById } from './screens/joining/JoinById.tsx';
import { Recover } from './screens/joining/Recover.tsx';
import { Notice } from './screens/Notice.tsx';
import { Outbox } from './screens/outbox/Outbox.tsx';
import { Studies } from './screens/Studies.tsx';
import { Settings } from './screens/settings/Settings.tsx';
import { Charts } from './screens/study/Charts.tsx';
import { PromptTimes } from './screens/study/PromptTimes.tsx';
import { StudyOverview } from './screens/study/StudyOverview.tsx';
import { SurveyScreen } from './screens/survey/SurveyScreen.tsx';
import { Today } from './screens/today/Today.tsx';
import { Welcome } from './screens/Welcome.tsx';

export function App(): ReactNode {
  const [location] = useLocation();
  const { account } = useDevice();
  return (
    // The key makes every address start afresh, so that nothing typed on one screen shows on the next.
    <Switch key={location}>
      <Route path="/join/:code">{({ code }) => <JoinByCode code={code} />}</Route>
      <Route path="/recover/:code?">{({ code }) => <Recover code={code} />}</Route>
      <Route path="/outbox" component={Outbox} />
      {!account && <Route component={Welcome} />}
      <Route path="/" component={Today} />
      <Route path="/studies" component={Studies} />
      <Route path="/settings" component={Settings} />
      <Route path="/studies/:id/consent">{({ id }) => <JoinById id={id} />}</Route>
      <Route path="/studies/:id/*?">{({ id }) => <StudyRoutes id={id} />}</Route>
      <Route path="/erased">
        <Notice title="Your data is being erased">
          It is gone from this device, and Daybook is deleting the rest now.
        </Notice>
      </Route>
      <Redirect to="/" replace />
    </Switch>
  );
}

function StudyRoutes({ id }: { id: string }): ReactNode {
  const study = useDevice().studies.find(({ experiment }) => experiment.id === id);
  if (!study)
    return <Notice title="You are not in this study">To join it, use the link from the research team.</Notice>;
  return (
    <Switch key={study.join.participant}>
      <Route path="/studies/:id/surveys/:survey/:time?">
        {({ survey, time }) => (
          <SurveyScreen study={study} survey={survey} scheduledMs={time ? Number(time) : undefined} />
        )}
      </Route>
      <Route path={paths.charts(id)}>
        <Charts study={study} />
      </Route>
      <Route path={paths.times(id)}>
        <PromptTimes study={study} />
      </Route>
      <Route>
        <StudyOverview study={study} />
      </Route>
    </Switch>
  );
}
