import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { type PushMessage, sendPushMessage } from '../../shared/actions/pushes.ts';
import { eachMessage, type Handler, lambdaHandler } from '../../shared/runtime/handlers.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { createServices, type Services } from '../../shared/runtime/services.ts';
import { joinsOfUser } from '../../shared/store/push-devices.ts';
import { queueAgenda } from './agenda.ts';
import { PARTICIPANTS_PER_MESSAGE, sendInParts, sendToEveryone } from './audience.ts';
import { notify } from './notify.ts';
import { visit } from './visit.ts';

type PushEvent = SQSEvent | { scheduled: true };

export function createHandler(runtime: Runtime): Handler<PushEvent, SQSBatchResponse | undefined> {
  const services = createServices(runtime);
  return lambdaHandler(services, async (event, context) => {
    if ('Records' in event) return eachMessage<PushMessage>(services, event, context, (each) => handle(services, each));
    await queueAgenda(services);
  });
}

async function handle(services: Services, message: PushMessage): Promise<void> {
  if (message.type === 'subscribed') {
    for await (const { experiment, participant } of joinsOfUser(services.table, message.user)) {
      await sendPushMessage(services, { type: 'visit', experiment, participants: [participant] });
    }
    return;
  }

  const { participants } = message;
  if (!participants) return sendToEveryone(services, message);
  if (participants.length > PARTICIPANTS_PER_MESSAGE) return sendInParts(services, message, { participants });
  return message.type === 'visit' ? visit(services, message, participants) : notify(services, message, participants);
}
