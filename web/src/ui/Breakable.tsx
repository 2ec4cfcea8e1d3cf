import type { VNode } from "preact";

/** A name that wraps between its parts, as in `org/` `model` `@step100`. */
export function Breakable({ text }: { text: string }): VNode {
  return <>{text.split(/(?<=[/_])|(?=@)/).flatMap((part) => [part, <wbr />])}</>;
}
