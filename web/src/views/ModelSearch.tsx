import type { VNode } from "preact";
import { usePage } from "../state/page";
import { Search } from "../ui/controls";

export function ModelSearch(): VNode {
  const { view, adjust } = usePage();
  const change = (search: string) => adjust({ search: search || undefined });
  return <Search label="Find models" value={view.search ?? ""} onChange={change} />;
}
