import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { ask } from "../../engine/client";
import type { Slider } from "../../engine/types";
import { signed } from "../../format";
import type { View } from "../../state/link";
import { usePage } from "../../state/page";
import { Card } from "../../ui/Card";
import { ShareSlider } from "./ShareSlider";

type Shares = Record<string, number>;

interface Props {
  mode: string;
  delta: number | null;
  sliders: Slider[];
  onChange: (change: View) => void;
}

export function Sliders({ mode, delta, sliders, onChange }: Props): VNode {
  const { view } = usePage();
  const weights = Object.fromEntries(sliders.map(({ name, weight }) => [name, weight]));
  const last = useRef<{ category: string; from: Shares; to?: Shares } | null>(null);

  // Moves of one slider all start from the weights before the first, so a trip to 100% and back
  // leaves the others' proportions as they were.
  async function move(category: string, weight: number): Promise<void> {
    const isRepeat = last.current?.category === category && last.current.to === view.weights;
    const drag = isRepeat && last.current ? last.current : { category, from: weights };
    const to = await ask("reweigh", { weights: drag.from, category, weight });
    last.current = { ...drag, to };
    onChange({ weights: to });
  }
  function setEnglish(category: string, share: number): void {
    onChange({ weights: view.weights ?? weights, english: { ...view.english, [category]: share } });
  }
  return (
    <div class="stack">
      <Card
        title="Category weights"
        hint="Move one and the others make room. At a ◆, models A and B tie."
      >
        <p class="readout">
          A − B overall: <strong>{signed(delta)}</strong>
        </p>
        {sliders.map(({ name, weight, gap, tie }) => (
          <ShareSlider
            key={name}
            name={name}
            label={`Weight of ${name}`}
            note={gap === null ? "no shared results" : `A − B: ${signed(gap)}`}
            share={weight}
            tie={tie}
            onChange={(share) => void move(name, share)}
          />
        ))}
      </Card>
      <Card
        title="English shares"
        hint={
          mode === "standard"
            ? "The standard mode ignores these. Choose a mode above that splits by language."
            : "The part of a category that goes to English results. 0 makes no split."
        }
      >
        {sliders.map(({ name, english }) => (
          <ShareSlider
            key={name}
            name={name}
            label={`English share of ${name}`}
            share={english}
            onChange={(share) => setEnglish(name, share)}
          />
        ))}
      </Card>
    </div>
  );
}
