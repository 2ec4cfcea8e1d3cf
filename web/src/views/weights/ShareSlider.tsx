import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { percent } from "../../format";

interface Props {
  name: string;
  label: string;
  note?: string;
  share: number;
  tie?: number | null;
  onChange: (share: number) => void;
}

export function ShareSlider({ name, label, note, share, tie, onChange }: Props): VNode {
  // The thumb follows the hand at once, and the engine's figure once that has caught up.
  const [held, setHeld] = useState<number | null>(null);
  useLayoutEffect(() => {
    if (held === share) setHeld(null);
  }, [held, share]);
  const shown = held ?? share;
  const release = () => setHeld(null);
  function set(field: HTMLInputElement): void {
    if (!Number.isFinite(field.valueAsNumber)) return;
    const next = Math.min(1, Math.max(0, field.valueAsNumber / 100));
    setHeld(next);
    onChange(next);
  }
  return (
    <div class="slider">
      <span>
        {name}
        {note && <small>{note}</small>}
      </span>
      <div class="track" style={{ "--share": shown }}>
        <input
          type="range"
          aria-label={label}
          step={0.5}
          value={shown * 100}
          onInput={(event) => set(event.currentTarget)}
          onBlur={release}
        />
        {tie != null && (
          <button
            type="button"
            class="tie"
            style={{ "--share": tie }}
            title={`They tie at ${percent(tie)}`}
            aria-label={`Set ${name} to the tie at ${percent(tie)}`}
            onClick={() => onChange(tie)}
          />
        )}
      </div>
      <label class="unit">
        <input
          type="number"
          aria-label={`${label}, in percent`}
          min={0}
          max={100}
          step="any"
          value={(shown * 100).toFixed(1)}
          onChange={(event) => set(event.currentTarget)}
          onBlur={release}
        />
        %
      </label>
    </div>
  );
}
