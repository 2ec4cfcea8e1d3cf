import { useState } from "preact/hooks";
import { parsed, type Shape } from "./shapes";

const VERSION = 1;

/** A storage key that belongs to this report alone. */
export function reportKey(name: string): string {
  return `${document.getElementById("snapshot")?.dataset.report ?? ""}/${name}`;
}

/** State that is there on the next visit, if the browser allows storage. */
export function useStored<T>(name: string, shape: Shape<T>): [T | undefined, (value: T) => void] {
  const key = `quickdash/${VERSION}/${name}`;
  const [value, setValue] = useState(() =>
    parsed(
      attempt(() => localStorage.getItem(key)),
      shape,
    ),
  );
  const store = (next: T) => {
    setValue(next);
    attempt(() => localStorage.setItem(key, JSON.stringify(next)));
  };
  return [value, store];
}

function attempt<T>(useStorage: () => T): T | null {
  try {
    return useStorage();
  } catch {
    return null;
  }
}
