/** The first instant of a date input's day on the reader's clock, or `daysLater`. Undefined if the input is empty. */
export function startOfDay(day: string, daysLater = 0): string | undefined {
  if (!day) return undefined;
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return Number.isNaN(start.getTime()) ? undefined : start.toISOString();
}

export function endOfDay(day: string): string | undefined {
  return startOfDay(day, 1);
}
