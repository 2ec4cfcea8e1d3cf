import type { ComponentChildren, VNode } from "preact";

interface Props {
  title: string;
  /** A line that says how to read it. */
  hint?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, hint, actions, children }: Props): VNode {
  return (
    <section class="card" aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {hint && <p class="hint">{hint}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Heading({ title, hint, actions }: Omit<Props, "children">): VNode {
  return (
    <header class="heading">
      <div>
        <h1>{title}</h1>
        {hint && <p class="hint">{hint}</p>}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </header>
  );
}
