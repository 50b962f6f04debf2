import { publicView } from "../records/seats.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import { refuse } from "../rules/text/refusal.ts";
import { bringTeam, joinParty, keepHero, pickHero } from "../table/adventures/party.ts";
import { adventurePlayed, beginAdventure, moveOn } from "../table/adventures/self-run.ts";
import { collectionOf } from "../table/club/collections.ts";
import { requireExpected } from "../table/core/tables.ts";
import type { Visit } from "../table/core/update.ts";
import { comeBack } from "../table/play/away.ts";
import { storedPictures } from "../table/play/pictures.ts";
import type { Press } from "../views/message/presses.ts";
import { revisedReply } from "../views/pages/collection.ts";
import { teamChooser } from "../views/turn/party.ts";
import type { Call, Response } from "./call.ts";

/** A button of an adventure with no GM, or a spar's Join. */
export async function pressedParty(
  { tables, caller }: Call,
  { gameId, act }: Extract<Press, { kind: "party" }>,
): Promise<Response> {
  const table = await tables.readHere(caller);
  requireExpected(table, { gameId });
  const visit = (work: (visit: Visit) => unknown): Promise<Response> => tables.visit(caller, work, { gameId });
  switch (act.kind) {
    case "hero":
      return visit((at) => pickHero(at, act.hero));
    case "join":
      return visit(joinParty);
    case "back":
      return visit(comeBack);
    case "leave-off":
      return visit((at) => moveOn(at, act.scenes));
    case "teams": {
      const teams = await collectionOf(tables, caller.user.id, table.game.rules);
      if (teams.length === 0)
        refuse(
          `You have no team of your own for ${rulesOf(table.game).title}. /character create makes one, in a direct message to the bot. Or pick a ready hero.`,
        );
      return teamChooser(publicView(table), teams);
    }
    case "bring": {
      const teams = await collectionOf(tables, caller.user.id, table.game.rules);
      const team =
        teams.find(({ id }) => id === act.team) ??
        refuse("That team has left your collection. My team… lists the rest.");
      return visit((at) => bringTeam(at, team));
    }
    case "keep":
      return revisedReply(await keepHero(tables, caller, table));
    case "again": {
      const adventure = await adventurePlayed(tables, table);
      return beginAdventure(tables, caller, adventure, await storedPictures(tables, adventure));
    }
  }
}
