import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../format";
import { usePage } from "../state/page";
import { ask } from "./client";
import type { Answer, Kind, Query } from "./protocol";

export interface Asked<T> {
  /** The latest answer. It stays while the next is worked out, so that nothing flickers. */
  data?: T;
  error?: string;
}

/** The engine's answer to `query`, or nothing while that is undefined. */
export function useAnswer<K extends Kind>(kind: K, query: Query<K> | undefined): Asked<Answer<K>> {
  const { overview } = usePage();
  const [asked, setAsked] = useState<Asked<Answer<K>>>({});
  const line = useRef<{ next?: Query<K>; isBusy: boolean }>({ isBusy: false }).current;

  // One question is out at a time, and only the newest waits, so a dragged slider builds no queue.
  async function drain(): Promise<void> {
    line.isBusy = true;
    for (let next; (next = line.next) !== undefined;) {
      line.next = undefined;
      try {
        setAsked({ data: await ask(kind, next) });
      } catch (error) {
        if (line.next === undefined) setAsked({ error: messageOf(error) });
      }
    }
    line.isBusy = false;
  }

  useLayoutEffect(() => {
    line.next = query;
    if (!line.isBusy) void drain();
  }, [JSON.stringify(query), overview]);
  return query === undefined ? {} : asked;
}
