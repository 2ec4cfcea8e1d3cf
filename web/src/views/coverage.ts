// What a score rests on, in words.

import type { SharedCoverage } from "../engine/types";
import { count, list, whole } from "../format";

export const NOT_COMPARABLE = "These scores rest on different results, so they are not comparable.";

export function isComparable({ shared, gaps }: SharedCoverage): boolean {
  return shared !== null || gaps.length === 0;
}

export function basis({ shared }: SharedCoverage): string {
  return shared === null ? "Each model’s own results" : count(shared, "shared result");
}

export function unmet(required: number | null, met: number | null): string {
  if (required === null || met === null || met >= required) return "";
  return `Missing or unusable: ${whole(required - met)} of the ${whole(required)} that the eval set requires.`;
}

export function shortfall(coverage: SharedCoverage): string {
  const { available, gaps, unfinished, extras } = coverage;
  if (!isComparable(coverage)) return NOT_COMPARABLE;
  const lacking = gaps.map(({ model }) => model);
  const leftOut = [
    unfinished.length > 0 && count(unfinished.length, "unfinished model"),
    extras > 0 && `${count(extras, "result")} outside the set`,
  ].filter(Boolean);
  const sentences = [
    gaps.length > 0 && `Of ${whole(available)}; some are missing from ${list(lacking, 1)}.`,
    unmet(coverage.required, coverage.shared_required),
    leftOut.length > 0 && `Left out: ${leftOut.join(" and ")}.`,
  ];
  return sentences.filter(Boolean).join(" ") || "The same for every model.";
}
