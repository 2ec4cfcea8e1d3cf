import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readLink, writeLink, type View } from "./link";

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_DELAY_MS = 200;

export interface Navigation {
  view: View;
  /** Changes the view as a step that Back undoes. */
  go: (change: View) => void;
  /** Changes the view in place, as typing and dragging do. */
  adjust: (change: View) => void;
}

/** The view, kept in step with the address. */
export function useView(onBadLink: () => void): Navigation {
  const [view, setView] = useState(() => readLink(location.hash).view);
  const latest = useRef({ view, timer: 0 }).current;

  function show(next: View): void {
    clearTimeout(latest.timer);
    latest.view = next;
    setView(next);
  }
  const record = () => history.replaceState(null, "", writeLink(latest.view));

  useLayoutEffect(() => {
    const follow = () => {
      const link = readLink(location.hash);
      show(link.view);
      if (!link.isWhole) onBadLink();
    };
    follow();
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  return {
    view,
    go(change) {
      const next = { ...latest.view, ...change };
      if (writeLink(next) === writeLink(latest.view)) return;
      record();
      show(next);
      history.pushState(null, "", writeLink(next));
    },
    adjust(change) {
      show({ ...latest.view, ...change });
      latest.timer = setTimeout(record, ADDRESS_DELAY_MS);
    },
  };
}
