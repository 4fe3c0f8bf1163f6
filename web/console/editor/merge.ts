type Named = { name: string };

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const namesOf = (items: Named[]): string[] => items.map(({ name }) => name);

function isNamedList(value: unknown): value is Named[] {
  if (!Array.isArray(value) || !value.every((item) => typeof item?.name === 'string')) return false;
  return new Set(namesOf(value)).size === value.length;
}

/** Both people's changes to `base`. Surveys and questions are matched by name. Where they clash, mine stand. */
export function merge<Value>(base: Value, mine: Value, theirs: Value): Value {
  if (isSame(mine, base)) return theirs;
  if (isSame(theirs, base)) return mine;
  if (isNamedList(base) && isNamedList(mine) && isNamedList(theirs)) return mergeLists(base, mine, theirs) as Value;
  // Fields of two types of question would not make one question.
  if (isRecord(base) && isRecord(mine) && isRecord(theirs) && mine.type === theirs.type) {
    const [before, ours, others] = [entriesOf(base), entriesOf(mine), entriesOf(theirs)];
    const keys = new Set([...ours.keys(), ...others.keys()]);
    const merged = [...keys].map((key) => [key, merge(before.get(key), ours.get(key), others.get(key))]);
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  }
  return mine;
}

function entriesOf(record: Record<string, unknown>): Map<string, unknown> {
  return new Map(Object.entries(record));
}

function mergeLists(base: Named[], mine: Named[], theirs: Named[]): Named[] {
  const order = isSame(namesOf(mine), namesOf(base)) ? [...theirs, ...mine] : [...mine, ...theirs];
  return [...new Set(namesOf(order))].flatMap((name) => {
    const find = (items: Named[]): Named | undefined => items.find((item) => item.name === name);
    return merge(find(base), find(mine), find(theirs)) ?? [];
  });
}
