import { useLayoutEffect, useState } from "preact/hooks";
import { parsed, type Shape } from "./shapes";

const VERSION = 1;

/** A storage key that belongs to this report alone. */
export function reportKey(name: string): string {
  return `${document.getElementById("snapshot")?.dataset.report ?? ""}/${name}`;
}

/** State that is there on the next visit, if the browser allows storage. */
export function useStored<T>(name: string, shape: Shape<T>): [T | undefined, (value: T) => void] {
  const key = `quickdash/${VERSION}/${name}`;
  const read = () => {
    const json = attempt(() => localStorage.getItem(key));
    return parsed(json, shape);
  };
  const [value, setValue] = useState(read);
  // A tab that kept its old value would write it over another tab's work.
  useLayoutEffect(() => {
    const follow = (event: StorageEvent) => event.key === key && setValue(read());
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key]);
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
