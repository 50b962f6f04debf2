import { createHash } from "node:crypto";
import { actorOf, tableSeenBy } from "../../records/seats.ts";
import type { SeenTable, Table } from "../../records/table.ts";
import { sceneReached } from "../../rules/adventures/branches.ts";
import type { Adventure, AdventureScene, List } from "../../rules/adventures/format.ts";
import type { Entry } from "../../rules/adventures/revising.ts";
import { entriesOf, titleOf } from "../../rules/adventures/revising.ts";
import { onTheTable } from "../../rules/adventures/saving.ts";
import { suits } from "../../rules/adventures/staging.ts";
import { referToGm } from "../../rules/text/refusal.ts";
import type { Tables } from "../core/tables.ts";
import { adventuresAt } from "./adventures.ts";
import { readyAdventures } from "./ready-made.ts";

/**
 * A page of the GM's panel. It names things by keys that are made from their names, and never by their places, so a
 * button on an old panel means what it did, or nothing. Empty keys make the first page.
 */
export interface Spot {
  book: string;
  scene: string;
  list: List | null;
  entry: string;
}

export const HOME: Spot = { book: "", scene: "", list: null, entry: "" };

/** In place of a scene's key: what is being played, or set. */
export const ON_THE_TABLE: Spot = { ...HOME, scene: "table" };

/** What a page of the panel is about, as its GM sees it. */
export interface Desk {
  table: SeenTable;
  /** Those for this game's rules. */
  adventures: Adventure[];
  own: Adventure | undefined;
  adventure: Adventure | undefined;
  /** The `scene` is what is on the table, and no part of the adventure. */
  live: boolean;
  scene: AdventureScene | undefined;
  list: List | null;
  entry: Entry | undefined;
  /** As near as can be to the spot that was asked for. */
  at: Spot;
  /** What was asked for has been renamed or removed. */
  lost: boolean;
}

export function keyOf(...values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 8);
}

/** A file may give two the same name. */
function keyAmong<T>(all: readonly T[], one: T, name: (each: T) => string): string {
  return keyOf(name(one), all.filter((each) => name(each) === name(one)).indexOf(one));
}

export function spotOf(adventure: Adventure, scene?: AdventureScene): Spot {
  return { ...HOME, book: keyOf(adventure.name), scene: scene ? keyAmong(adventure.scenes, scene, titleOf) : "" };
}

export function entryKey(entries: readonly Entry[], entry: Entry): string {
  return keyAmong(entries, entry, (each) => (each.win ? `${titleOf(each)},${each.side}` : titleOf(each)));
}

/** Refuses anyone but a GM. */
export async function deskAt(tables: Pick<Tables, "db">, table: Table, userId: string, spot: Spot): Promise<Desk> {
  if (!actorOf(table, userId).gm) referToGm("", "Only the GM can use that panel. Ask them.");
  const { game } = table;
  const all = await adventuresAt(tables, table);
  const own = all.find((each) => !readyAdventures().includes(each));
  const adventures = all.filter((each) => suits(each, game));
  const asked = adventures.find((each) => keyOf(each.name) === spot.book);
  const adventure = asked ?? adventures.find((each) => sceneReached(game, each)) ?? own;
  const live = spot.scene === ON_THE_TABLE.scene;
  const scene = live ? onTheTable(game) : asked?.scenes.find((each) => spotOf(asked, each).scene === spot.scene);
  const list = scene ? spot.list : null;
  const entries = scene && list && spot.entry ? entriesOf(scene, list) : [];
  const entry = entries.find((each) => entryKey(entries, each) === spot.entry);
  const at = { book: asked ? spot.book : "", scene: scene ? spot.scene : "", list, entry: entry ? spot.entry : "" };
  const lost = at.book !== spot.book || at.scene !== spot.scene || at.entry !== spot.entry;
  // A GM's view has a draft whenever anything is hidden, to stand it in.
  const seen = tableSeenBy(table, userId);
  const shown = game.draft ? seen : { ...seen, game: { ...seen.game, draft: null } };
  return { table: shown, adventures, own, adventure, live, scene, list, entry, at, lost };
}

/** Changes whenever a scene is opened or ended, so that no button opens or ends one twice. */
export function playStamp({ game, ledger }: Table): string {
  return keyOf(game.bookmark?.name, game.bookmark?.title, ledger.scenes, Boolean(game.scene), Boolean(game.draft));
}
