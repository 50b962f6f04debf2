import { publicView } from "../records/seats.ts";
import type { PublicTable } from "../records/table.ts";
import { unlessUnreadable } from "../records/table.ts";
import { chooseContender, contendersOf, fingerprintOf } from "../table/club/challenges.ts";
import { beginLeague, endLeague, joinLeague, leaveLeague, readSeason, requireJoining } from "../table/club/leagues.ts";
import { bold } from "../views/message/markdown.ts";
import type { Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { begunReply, enteredReply, entryPicker, seasonReply } from "../views/pages/league.ts";
import type { Call, Response } from "./call.ts";
import { inPublic } from "./sharing.ts";

type LeaguePress = Extract<Press, { kind: "league" }>;

export async function showLeague({ tables, caller }: Call): Promise<Reply> {
  const season = await readSeason(tables, caller);
  const battles: PublicTable[] = [];
  for (const { state, game } of season.bouts) {
    const table = state === "under way" && game && (await tables.byId(game).catch(unlessUnreadable));
    if (table) battles.push(publicView(table));
  }
  return seasonReply(season, battles);
}

/** A private copy of the card cannot be kept up to date. */
function cardPressed({ messageId, onPanel }: Call): string {
  return (!onPanel && messageId) || "";
}

async function join(call: Call, { id, team, ...press }: LeaguePress): Promise<Response> {
  const { tables, caller } = call;
  const { league } = await readSeason(tables, caller, id);
  requireJoining(league);
  const card = press.card || cardPressed(call);
  const teams = await contendersOf(tables, caller.user.id);
  const picked = teams.filter((each) => !team || fingerprintOf(each) === team);
  if (picked.length !== 1) return { replace: entryPicker(league, card, teams) };
  const roster = chooseContender(picked, null, league.cap);
  await joinLeague(tables, caller, id, roster, card);
  return { replace: enteredReply(league, roster) };
}

async function act(call: Call, press: LeaguePress): Promise<Response> {
  const { tables, caller } = call;
  if (press.act === "join") return join(call, press);
  if (press.act === "begin") {
    const season = await beginLeague(tables, caller, press.id, cardPressed(call));
    return inPublic(call, () => begunReply(season));
  }
  const { league } = await (press.act === "leave" ? leaveLeague : endLeague)(tables, caller, press.id);
  const deed = press.act === "leave" ? "leaves" : "has ended";
  return inPublic(call, () => ({ content: `🏅 <@${caller.user.id}> ${deed} ${bold(league.name)}.` }));
}

export async function pressedLeague(call: Call, press: LeaguePress): Promise<Response> {
  const response = await act(call, press);
  call.followUp();
  return response;
}
