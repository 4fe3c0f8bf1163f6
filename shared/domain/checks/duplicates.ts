/** The positions of values that an earlier position already holds. */
export function repeatedPositions(values: unknown[]): number[] {
  const seen = new Set<unknown>();
  return values.flatMap((value, position) => {
    const isRepeat = seen.has(value);
    seen.add(value);
    return isRepeat ? position : [];
  });
}
