import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { droppedFiles } from "../files/dropped";
import { usePage } from "../state/page";
import { Icon } from "../ui/Icon";

/** Takes files that are dropped anywhere on the page. */
export function DropZone(): VNode | null {
  const { addFiles } = usePage();
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || event.relatedTarget !== null);
      if (event.type === "drop") addFiles(droppedFiles(event.dataTransfer));
    };
    const kinds = ["dragover", "dragleave", "drop"] as const;
    kinds.forEach((kind) => addEventListener(kind, follow));
    return () => kinds.forEach((kind) => removeEventListener(kind, follow));
  }, [addFiles]);
  if (!isOver) return null;
  return (
    <div class="dropzone">
      <Icon name="upload" />
      <h2>Drop results or configs to add them</h2>
      <p class="hint">Nothing leaves this browser.</p>
    </div>
  );
}
