import { buttonRows } from "./controls.ts";
import { subtext } from "./markdown.ts";
import { COLOURS, type Reply, type Row } from "./reply.ts";

/** Short enough for a phone, and for a channel in which the bot may not embed. */
const PAGE_LENGTH = 1700;
const ROWS_A_PAGE = 4;

/** Lines that stay together, with any controls that belong to them. */
export interface Passage {
  lines: string[];
  rows?: Row[];
}

/** Something to read that may run to many pages. */
export interface Listing {
  title: string;
  /** What its page buttons ask for, where that must not depend on who presses them. */
  about?: string;
  passages: Passage[];
}

export function passagesOf(lines: readonly string[]): Passage[] {
  return lines.map((line) => ({ lines: [line] }));
}

function paginate(passages: readonly Passage[]): Required<Passage>[] {
  let page: Required<Passage> = { lines: [], rows: [] };
  const pages = [page];
  for (const { lines, rows = [] } of passages) {
    const full =
      [...page.lines, ...lines].join("\n").length > PAGE_LENGTH || page.rows.length + rows.length > ROWS_A_PAGE;
    if (full && page.lines.length > 0) {
      page = { lines: [], rows: [] };
      pages.push(page);
    }
    page.lines.push(...lines);
    page.rows.push(...rows);
  }
  return pages;
}

/** One page, with buttons to its neighbours. They name the listing rather than hold it, so it is read afresh. */
export function pageOf({ title, passages }: Listing, at: { listing: string; page: number; about: string }): Reply {
  const pages = paginate(passages);
  const page = Math.max(0, Math.min(at.page, pages.length - 1));
  const { lines = [], rows = [] } = pages[page] ?? {};
  const turns = [
    { label: "Previous", page: page - 1 },
    { label: "Next", page: page + 1 },
    { label: "Last", page: pages.length - 1 },
  ].filter((turn) => turn.page !== page && pages[turn.page]);
  const footer = pages.length > 1 ? [subtext(`Page ${page + 1} of ${pages.length}`)] : [];
  return {
    panels: [{ lines: [`### ${title}`, ...lines, ...footer], colour: COLOURS.story }],
    rows: [...rows, ...buttonRows(turns.map(({ label, page }) => ({ label, press: { kind: "page", ...at, page } })))],
  };
}
