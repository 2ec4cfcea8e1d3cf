import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Message";

const SHOWN_MS = 8000;

export interface Notice {
  title: string;
  text: string;
  /** An error stays until it is closed. */
  isError?: boolean;
}

export function Toast({ notice, onClose }: { notice: Notice | null; onClose: () => void }): VNode {
  useEffect(() => {
    if (!notice || notice.isError) return;
    const timer = setTimeout(onClose, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div aria-live="polite">
      {notice && (
        <div
          class={notice.isError ? "toast error" : "toast"}
          role={notice.isError ? "alert" : "status"}
        >
          <div>
            <strong>{notice.title}</strong>
            <p>
              <Prose text={notice.text} />
            </p>
          </div>
          <Button look="quiet" icon="close" label="Close" onClick={onClose} />
        </div>
      )}
    </div>
  );
}
