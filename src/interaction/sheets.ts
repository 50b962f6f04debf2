import type { Person } from "../records/seats.ts";
import type { SeenTable } from "../records/table.ts";
import { RANKS } from "../rules/dice/action-roll.ts";
import type { Owner } from "../rules/dice/dice.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import type { Model } from "../rules/state/game.ts";
import { findModel } from "../rules/state/lookup.ts";
import { requireOpenSheet } from "../rules/state/secrets.ts";
import { pick } from "../rules/text/names.ts";
import { play, type Visit } from "../table/core/update.ts";
import { welcome } from "../table/play/people.ts";
import type { Press } from "../views/message/presses.ts";
import { blocksShown, refusedForm, sheetForm } from "../views/turn/forms.ts";
import type { Call, Response } from "./call.ts";
import { visitSizing } from "./sizing.ts";

type SheetPress = Extract<Press, { kind: "sheet" }>;

export function ownerFor(visit: Visit, player: Person | null): Owner | null {
  return player && welcome(visit, player);
}

export function newSheetForm(
  { id, game }: SeenTable,
  wanted: { name: string; rank: string | null; player: Person | null; team: string | null },
): Response {
  const team = wanted.team ? pick(game.teams, wanted.team, "team").id : "";
  const press = {
    kind: "sheet",
    gameId: id,
    model: null,
    rank: wanted.rank ?? "",
    userId: wanted.player?.id ?? "",
    userName: wanted.player?.name ?? "",
    team: String(team),
  } as const;
  return { form: sheetForm(game, press, wanted.name, "") };
}

export function editSheetForm({ id, game }: SeenTable, model: Model): Response {
  requireOpenSheet(model);
  const press = { kind: "sheet", gameId: id, model: model.id, rank: "", userId: "", userName: "", team: "" } as const;
  return { form: sheetForm(game, press, model.name, rulesOf(game).sheets.write(model.sheet)) };
}

export function reopenSheetForm({ game }: SeenTable, press: SheetPress, shown: string): Response {
  const [name = "", stats = ""] = blocksShown(shown);
  return { form: sheetForm(game, press, name, stats) };
}

export async function submitSheet(call: Call, press: SheetPress, name: string, stats: string): Promise<Response> {
  const work = (visit: Visit): void => {
    const { game } = visit.table;
    if (press.model !== null) {
      play(visit, { kind: "edit", character: findModel(game, press.model).id, stats, whole: true, rename: name });
      return;
    }
    const owner = ownerFor(visit, press.userId ? { id: press.userId, name: press.userName || null, bot: false } : null);
    const team = game.teams.find(({ id }) => String(id) === press.team)?.name;
    play(visit, { kind: "create", name, stats, rank: RANKS.find((rank) => rank === press.rank), owner, team });
  };
  try {
    return await visitSizing(call, work, { gameId: press.gameId });
  } catch (error) {
    return refusedForm(error, [name, stats], press);
  }
}
