import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ListWindow, Paged } from "../engine/types";
import { whole } from "../format";
import { Button } from "./Button";

export interface Paging {
  page: number;
  size: number;
  turnTo: (page: number) => void;
}

/** A page number that goes back to the first when what is listed, `subject`, changes. */
export function usePaging(size: number, ...subject: unknown[]): Paging {
  const key = JSON.stringify(subject);
  const [turned, setTurned] = useState({ key, page: 0 });
  const page = turned.key === key ? turned.page : 0;
  return { page, size, turnTo: (page) => setTurned({ key, page }) };
}

/** Asks the engine for one page of the matches, or without `paging` for all. */
export function windowOf(search = "", paging?: Paging): ListWindow {
  return { search, page: paging?.page ?? 0, size: paging?.size ?? null };
}

/** One page of a list that the page already holds. */
export function pageOf<T>(items: T[], { page, size }: Paging): Paged<T> {
  const start = Math.min(page, Math.max(0, Math.ceil(items.length / size) - 1)) * size;
  return { items: items.slice(start, start + size), start, total: items.length };
}

interface Props {
  /** What is listed, in the plural. */
  noun: string;
  shown: Paged<unknown>;
  paging: Paging;
}

export function Pager({ noun, shown, paging }: Props): VNode | null {
  if (shown.total <= paging.size) return null;
  const [page, end] = [Math.floor(shown.start / paging.size), shown.start + shown.items.length];
  return (
    <div class="pager">
      <span aria-live="polite">
        {whole(shown.start + 1)}–{whole(end)} of {whole(shown.total)} {noun}
      </span>
      <Button
        look="quiet"
        icon="left"
        label={`Previous ${noun}`}
        disabled={page === 0}
        onClick={() => paging.turnTo(page - 1)}
      />
      <Button
        look="quiet"
        icon="right"
        label={`Next ${noun}`}
        disabled={end === shown.total}
        onClick={() => paging.turnTo(page + 1)}
      />
    </div>
  );
}
