import { actorOf, publicView } from "../records/seats.ts";
import type { SeenTable } from "../records/table.ts";
import { findSavedTeam } from "../rules/collections/collection.ts";
import type { Model, Team } from "../rules/state/game.ts";
import { findTeam, findWho, idsOf, ownModels } from "../rules/state/lookup.ts";
import { isRuling } from "../rules/state/questions.ts";
import type { SavedTeam } from "../rules/state/saved-team.ts";
import { referToGm, refuse } from "../rules/text/refusal.ts";
import { challengesAbout, personalDataOf } from "../table/archive/privacy.ts";
import { historyOf } from "../table/club/careers.ts";
import { challengesAwaiting, openChallenge } from "../table/club/challenges.ts";
import { collectionOf } from "../table/club/collections.ts";
import { type Reader, recordOf, standingsIn } from "../table/club/standings.ts";
import { eventsIn, missedBy, tablesOf, whisperIn } from "../table/play/history.ts";
import { viewOf } from "../views/games/registry.ts";
import { displayNames } from "../views/message/markdown.ts";
import { type Listing, pageOf, passagesOf } from "../views/message/paging.ts";
import type { Reply } from "../views/message/reply.ts";
import { contendersListing } from "../views/pages/challenges.ts";
import { collectionListing, savedTeamListing } from "../views/pages/collection.ts";
import { diceListing } from "../views/pages/fairness.ts";
import { erasureListing, privacyListing } from "../views/pages/privacy.ts";
import { playerListing, standingsListing } from "../views/pages/standings.ts";
import { inboxListing, questionsListing, recapListing, settingsListing, statusListing } from "../views/pages/status.ts";
import { historyListing, teamListing, teamPassages } from "../views/pages/teams.ts";
import { longSpeeches } from "../views/story/recap.ts";
import { storyPanel, tell } from "../views/story/story.ts";
import { askedListing } from "../views/turn/asked.ts";
import { rangeLines } from "../views/turn/line-up.ts";
import type { Call } from "./call.ts";
import { listNotes, newNotes } from "./notes.ts";
import { collectionIn, gameMeant } from "./own-sheets.ts";

type Opener = (call: Call, about: string) => Promise<Listing> | Listing;

type TableOpener = (table: SeenTable, userId: string, about: string, call: Call) => Promise<Listing> | Listing;

function ofTable(open: TableOpener): Opener {
  return async (call, about) => open(await call.tables.readSeen(call.caller), call.caller.user.id, about, call);
}

/** Where there is no game, its reader's collection is shown. */
function orCollection(open: TableOpener, saved: (teams: SavedTeam[], about: string) => Listing): Opener {
  return async (call, about) => {
    const table = await gameMeant(call, about);
    return table ? open(table, call.caller.user.id, about, call) : saved(await collectionIn(call), about);
  };
}

function teamIn(table: SeenTable, userId: string, about: string): Team {
  return findTeam(table.game, actorOf(table, userId), about);
}

function modelsIn(table: SeenTable, userId: string, about: string): Model[] {
  const own = ownModels(table.game, actorOf(table, userId));
  return about ? findWho(table.game, about, own) : own;
}

function orNone(lines: string[], none: string, byGm?: string): string[] {
  if (lines.length > 0) return lines;
  return byGm ? referToGm(none, byGm) : refuse(none);
}

/** Everything that is read by pages. A page button holds one of these names. */
const LISTINGS = {
  status: ofTable((table, _, __, { tables }) => statusListing(table, tables.clock())),
  settings: ofTable(settingsListing),
  teams: orCollection((table) => ({ title: "Teams", passages: teamPassages(table) }), collectionListing),
  team: orCollection(
    (table, userId, about) => teamListing(table, teamIn(table, userId, about)),
    (teams, about) => savedTeamListing(findSavedTeam(teams, about)),
  ),
  history: orCollection(
    async (table, userId, about, { tables }) =>
      historyListing(await historyOf(tables, table, teamIn(table, userId, about))),
    (teams, about) => historyListing({ roster: findSavedTeam(teams, about).roster, former: [], scenes: [] }),
  ),
  dice: ofTable(diceListing),
  privacy: async ({ tables, caller }) =>
    privacyListing(
      await personalDataOf(tables, caller.user.id),
      await collectionOf(tables, caller.user.id),
      await challengesAbout(tables, caller.user.id),
    ),
  erasure: async ({ tables, caller }) =>
    erasureListing(
      await personalDataOf(tables, caller.user.id),
      await collectionOf(tables, caller.user.id),
      await challengesAbout(tables, caller.user.id),
    ),
  async standings({ tables, caller, canSee }, player) {
    const guildId = caller.guildId ?? refuse("Each server has its own standings. Ask in one of its channels.");
    const shared = caller.onlooker;
    const reader: Reader = {
      userId: shared ? null : caller.user.id,
      canSee: (channelId) => canSee(channelId, shared ? "everyone" : "caller"),
    };
    return player
      ? playerListing(player, await recordOf(tables, guildId, player, reader))
      : standingsListing(await standingsIn(tables, guildId, reader));
  },
  contenders: async ({ tables }, id) => contendersListing(await openChallenge(tables.db, id, tables.clock())),
  questions: ofTable((table, userId) => questionsListing(table, userId, "Open questions", table.game.questions)),
  reactions: ofTable((table, userId, about) => {
    const ids = idsOf(modelsIn(table, userId, about));
    return questionsListing(
      table,
      userId,
      "Reactions on offer",
      table.game.questions.filter(({ kind, model }) => kind === "react" && ids.includes(model)),
    );
  }),
  rulings: ofTable((table, userId) =>
    questionsListing(table, userId, "Rulings that wait for the GM", table.game.questions.filter(isRuling)),
  ),
  recap: ofTable(async (table, userId, _, call) =>
    recapListing(table, userId, await missedBy(call.tables, table, userId), await newNotes(call, table)),
  ),
  notes: listNotes,
  speeches: ofTable(async (table, userId, _, { tables }) => {
    const told = longSpeeches(await missedBy(tables, table, userId)).map((event) => tell(event, displayNames(table)));
    const lines = told.flatMap(({ lines }) => [...lines, ""]);
    return {
      title: "What was said",
      passages: passagesOf(orNone(lines, "You have acted since. /game log has all that was said.")),
    };
  }),
  working: ofTable(async (table, _, about, { tables }) => {
    const [first = 0, last = first] = about.split("-").map(Number);
    const events = await eventsIn(tables, table, first, last);
    // A lesson's teaching is on its card, and would push the dice off a phone's screen.
    const shown = events.filter(
      ({ kind }) => !table.ledger.lesson || (kind !== "narrated" && kind !== "scene-started"),
    );
    const { lines } = storyPanel(shown, displayNames(table));
    return { title: "The dice", passages: passagesOf(lines) };
  }),
  whisper: ofTable(async (table, userId, about, { tables }) => {
    const words = await whisperIn(tables, table, userId, Number(about));
    return {
      title: "A whisper",
      passages: passagesOf(words.flatMap((event) => tell(event, displayNames(table)).lines)),
    };
  }),
  asked: ofTable((table, userId, about) => askedListing(table, userId, Number(about))),
  weapons: ofTable(({ game }) => ({
    title: "Weapons",
    passages: passagesOf(
      orNone(viewOf(game).weapons(game), "This game has no weapons table: weapons are powers on a sheet."),
    ),
  })),
  ranges: ofTable(({ game }) => ({
    title: "Contacts and ranges, as last stated",
    passages: passagesOf(
      orNone(
        rangeLines(game),
        "This game has no map, and no range has been stated.",
        "The GM can lay one with /gm map.",
      ),
    ),
  })),
  inbox: async ({ tables, caller }) =>
    inboxListing(
      (await tablesOf(tables, caller.user.id, "waiting")).map((table) => publicView(table)),
      await challengesAwaiting(tables, caller.user.id),
      caller.user.id,
    ),
} satisfies Record<string, Opener>;

export type ListingName = keyof typeof LISTINGS;

export function isListing(name: string): name is ListingName {
  return Object.hasOwn(LISTINGS, name);
}

/** A page for its reader alone. `about` says which team or topic. */
export async function readPage(call: Call, listing: ListingName, about: string | null = "", page = 0): Promise<Reply> {
  const at = { listing, page, about: (about ?? "").trim() };
  const open: Opener = LISTINGS[listing];
  const opened = await open(call, at.about);
  return pageOf(opened, { ...at, about: opened.about ?? at.about.replace(/\s+/g, " ") });
}
