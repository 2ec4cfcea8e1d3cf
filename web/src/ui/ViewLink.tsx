import type { ComponentChildren, VNode } from "preact";
import { writeLink, type View } from "../state/link";
import { usePage } from "../state/page";

interface Props {
  to: View;
  isCurrent?: boolean;
  children: ComponentChildren;
}

/** A real link, so that it can be copied or opened in a new tab. */
export function ViewLink({ to, isCurrent, children }: Props): VNode {
  const { view, go } = usePage();
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
    scrollTo(0, 0);
  }
  return (
    <a href={writeLink({ ...view, ...to })} aria-current={isCurrent && "page"} onClick={follow}>
      {children}
    </a>
  );
}
