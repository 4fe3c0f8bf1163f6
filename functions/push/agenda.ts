import pMap from 'p-map';
import { MINUTE_MS } from '../../shared/domain/limits.ts';
import type { Services } from '../../shared/runtime/services.ts';
import { type Appointment, appointmentsBefore } from '../../shared/store/pushes.ts';
import { sendInParts } from './audience.ts';

/** Two turns of the schedule, which may itself start up to a minute late. */
const HORIZON_MS = 2 * MINUTE_MS;

const PARALLEL_GROUPS = 8;

/** Hands the appointments that are near to the queue, whose delay keeps time to the second. */
export async function queueNearAppointments(services: Services, appointments: Appointment[]): Promise<void> {
  const { clock } = services;
  const near = appointments.filter(({ dueMs = Infinity }) => dueMs <= clock.now() + HORIZON_MS);
  const groups = Map.groupBy(near, ({ experiment, dueMs }) => `${experiment} ${dueMs}`);
  const queueGroup = (group: Appointment[]): Promise<void> => {
    const { experiment, dueMs } = group[0] as Appointment;
    const participants = group.map(({ participant }) => participant);
    return sendInParts(services, { type: 'visit', experiment, dueMs }, { participants, atMs: dueMs });
  };
  await pMap(groups.values(), queueGroup, { concurrency: PARALLEL_GROUPS });
}

/** Runs every minute. It reads only what is due, and an appointment stays due until it is kept, so none is lost. */
export async function queueAgenda(services: Services): Promise<void> {
  await pMap(appointmentsBefore(services.table, services.clock.now() + HORIZON_MS), async (pages) => {
    for await (const page of pages) {
      const appointments = page.map(({ value }) => value);
      await queueNearAppointments(services, appointments);
    }
  });
}
