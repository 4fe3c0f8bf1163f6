import { createContext, use } from 'react';
import type { FieldError } from '../../../shared/domain/problem.ts';

/**
 * One value inside the draft. Setting it copies its parents and touches nothing else, which is why the editor cannot
 * lose a field that it does not show.
 */
export interface Field<Value> {
  value: Value;
  /** As errors name it: `surveys[0].questions[2].max`. */
  path: string;
  set: (value: Value) => void;
}

export function at<Parent extends object, Key extends keyof Parent & string>(
  parent: Field<Parent>,
  key: Key,
): Field<Parent[Key]> {
  return {
    value: parent.value[key],
    path: parent.path ? `${parent.path}.${key}` : key,
    set: (value) => parent.set({ ...parent.value, [key]: value }),
  };
}

export function itemsOf<Item>(list: Field<Item[]>): Field<Item>[] {
  return list.value.map((value, index) => ({
    value,
    path: `${list.path}[${index}]`,
    set: (item) => list.set(list.value.with(index, item)),
  }));
}

/** An optional group of optional fields, which is left out of the draft while all of them are empty. */
export function optionalGroup<Group extends object>(field: Field<Group | undefined>): Field<Group> {
  return {
    ...field,
    value: field.value ?? ({} as Group),
    set: (group) => field.set(Object.values(group).some((value) => value !== undefined) ? group : undefined),
  };
}

function isWithin(path: string, parent: string): boolean {
  return path.startsWith(parent) && ['', '.', '['].includes(path.charAt(parent.length));
}

export const ErrorsContext = createContext<FieldError[]>([]);

/** What is wrong with a field or with anything inside it. */
export function useErrors({ path }: { path: string }): FieldError[] {
  return use(ErrorsContext).filter((error) => isWithin(error.path, path));
}
