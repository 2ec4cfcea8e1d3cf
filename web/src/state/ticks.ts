import type { Ticks } from "../engine/types";

export const ALL: Ticks = { only: false, names: [] };
export const NOTHING: Ticks = { only: true, names: [] };

export function tickTest(ticks: Ticks): (name: string) => boolean {
  const names = new Set(ticks.names);
  return (name) => names.has(name) === ticks.only;
}

export function withTicks(ticks: Ticks, changed: string[], isTicked: boolean): Ticks {
  const names = new Set(ticks.names);
  for (const name of changed) {
    if (isTicked === ticks.only) names.add(name);
    else names.delete(name);
  }
  return { only: ticks.only, names: [...names].sort() };
}
