import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import type { Option } from "./controls";

interface Props<T> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
  children: ComponentChildren;
}

const ARROWS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<T extends string>(props: Props<T>): VNode {
  const { label, value, options, onChange, children } = props;
  const id = useId();
  function step(key: string, from: number): void {
    const next = options.at((from + (ARROWS[key] ?? 0)) % options.length)?.[0] ?? value;
    if (next === value) return;
    onChange(next);
    document.getElementById(id + next)?.focus();
  }
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label}>
        {options.map(([option, name], index) => (
          <button
            key={option}
            id={id + option}
            type="button"
            role="tab"
            aria-selected={option === value}
            tabIndex={option === value ? 0 : -1}
            onClick={() => onChange(option)}
            onKeyDown={(event) => step(event.key, index)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="stack" role="tabpanel" aria-labelledby={id + value}>
        {children}
      </div>
    </>
  );
}
