import type { VNode } from "preact";
import { usePage } from "../state/page";

const COLOURS = 6;
const DASHES = ["none", "6 4", "1 4"];

export interface Series {
  name: string;
  /** Picks its colour and, once those run out, its dashes. */
  index: number;
}

export function seriesStyle({ index }: Series): Record<string, string> {
  return {
    "--series": `var(--series-${index % COLOURS})`,
    "--dashes": DASHES[Math.floor(index / COLOURS) % DASHES.length] ?? "none",
  };
}

export function Swatch({ series }: { series: Series }): VNode {
  return (
    <svg class="swatch" width={22} height={12} style={seriesStyle(series)} aria-hidden="true">
      <path class="line" d="M1 6h20" />
      <circle class="dot" cx={11} cy={6} r={3.5} />
    </svg>
  );
}

/** The series that the reader has not hidden. */
export function useShown<T extends Series>(series: T[]): T[] {
  const { hidden } = usePage().view;
  return series.filter(({ name }) => !hidden?.includes(name));
}

/** A legend whose entries hide and show their series. */
export function Legend({ series }: { series: Series[] }): VNode {
  const { view, adjust } = usePage();
  const hidden = view.hidden ?? [];
  function toggle(name: string): void {
    const next = hidden.includes(name) ? hidden.filter((one) => one !== name) : [...hidden, name];
    adjust({ hidden: next.length > 0 ? next : undefined });
  }
  return (
    <div class="legend" role="group" aria-label="Show or hide">
      {series.map((one) => (
        <button
          key={one.name}
          type="button"
          aria-pressed={!hidden.includes(one.name)}
          data-shown={String(!hidden.includes(one.name))}
          onClick={() => toggle(one.name)}
        >
          <Swatch series={one} />
          <span>{one.name}</span>
        </button>
      ))}
    </div>
  );
}

/** A legend that only explains. */
export function Key({ series }: { series: Series[] }): VNode {
  return (
    <div class="legend">
      {series.map((one) => (
        <div key={one.index} data-shown="true">
          <Swatch series={one} />
          <span>{one.name}</span>
        </div>
      ))}
    </div>
  );
}
